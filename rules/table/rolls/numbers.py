"""A set of rolls' numbers that only grows. Packed, thousands are quick to copy, save and load."""

from array import array
from bisect import bisect_left

PackedNumbers = bytes


def has_number(numbers: PackedNumbers, number: int) -> bool:
    each = memoryview(numbers).cast("I")
    return (at := bisect_left(each, number)) < len(each) and each[at] == number


def with_number(numbers: PackedNumbers, number: int) -> PackedNumbers:
    each = array("I", numbers)
    if not has_number(numbers, number):
        each.insert(bisect_left(each, number), number)
    return each.tobytes()
