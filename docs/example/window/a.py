# With a mistake: the best sum may be below 0.
n, k = map(int, input().split())
a = list(map(int, input().split()))
best, total = 0, sum(a[:k - 1])
for i in range(k - 1, n):
    total += a[i]
    best = max(best, total)
    total -= a[i - k + 1]
print(best)
