"""Bringing a thread from another site."""
