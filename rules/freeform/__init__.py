"""Freeform: plain dice and a sheet that the GM defines, for every other game."""
