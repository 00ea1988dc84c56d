"""Accounts, signing in and the first run."""
