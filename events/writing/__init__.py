"""Everything that appends to a log."""
