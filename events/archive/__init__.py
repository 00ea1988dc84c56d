"""A game's log as a file: exporting, verifying and importing it."""
