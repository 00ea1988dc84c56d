"""A character from a file or a pasted stat block."""
