"""Conflict cards."""
