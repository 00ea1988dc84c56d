"""Reads a fifth edition monster, from a pasted stat block or a record of 5e-database."""
