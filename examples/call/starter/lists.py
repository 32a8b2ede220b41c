def median(numbers: list[int]) -> float:
    return 0


def tally(numbers: list[int]) -> dict[int, int]:
    return {}
