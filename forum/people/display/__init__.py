"""The theme and the size of the text, which each browser keeps for itself."""
