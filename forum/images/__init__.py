"""Portraits, maps and handouts."""
