"""Threads and their pages."""
