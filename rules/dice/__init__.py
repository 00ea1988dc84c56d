"""Dice notation: reading it, explaining it and rolling it."""
