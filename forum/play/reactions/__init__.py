"""Reactions to posts. They decide nothing in a game, so they are kept beside its log and not in it."""
