from itertools import accumulate

for _ in range(int(input())):
    input()
    values = map(int, input().split())
    print(max(accumulate(values, lambda total, value: max(total, 0) + value)))
