"""Pathbuilder 2e's exported JSON."""
