import statistics
from collections import Counter


def median(numbers: list[int]) -> float:
    return statistics.median(numbers)


def tally(numbers: list[int]) -> dict[int, int]:
    return Counter(numbers)
