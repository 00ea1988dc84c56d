"""Brings a thread from another site into a game's log."""
