"""Fits a character that was read from a file to the preset of its game."""
