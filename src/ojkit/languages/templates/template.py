import sys


def main() -> None:
    words = sys.stdin.read().split()


main()
