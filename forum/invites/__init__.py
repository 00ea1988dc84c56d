"""Invitations to a game."""
