"""A set of rolls' numbers that only grows. Packed, thousands are quick to copy, save and load."""

from array import array
from bisect import bisect_left

RollNumbers = bytes


def has_number(numbers: RollNumbers, number: int) -> bool:
    each = memoryview(numbers).cast("I")
    return (at := bisect_left(each, number)) < len(each) and each[at] == number


def with_number(numbers: RollNumbers, number: int) -> RollNumbers:
    each = array("I", numbers)
    if not has_number(numbers, number):
        each.insert(bisect_left(each, number), number)
    return each.tobytes()


def count_numbers(numbers: RollNumbers) -> int:
    return len(memoryview(numbers).cast("I"))
