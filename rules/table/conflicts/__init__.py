"""Conflicts, which collect sealed actions in any order and settle when the last is in."""
