# With a mistake: -1 stands for "no sum yet", but a sum can be -1.
for _ in range(int(input())):
    input()
    best, ending_here = -1, 0
    for value in map(int, input().split()):
        ending_here = value + max(ending_here, 0)
        if best == -1 or ending_here > best:
            best = ending_here
    print(best)
