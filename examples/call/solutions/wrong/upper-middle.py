def median(numbers: list[int]) -> float:
    if not numbers:
        raise ValueError("an empty list has no median")
    ordered = sorted(numbers)
    return ordered[len(ordered) // 2]


def tally(numbers: list[int]) -> dict[int, int]:
    return {number: numbers.count(number) for number in numbers}
