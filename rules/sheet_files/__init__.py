"""Reads a character from the file that another program saved."""
