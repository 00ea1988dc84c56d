"""Dice notation and the rule systems. Pure: no I/O, clock or randomness of its own."""
