"""Writing and showing posts."""
