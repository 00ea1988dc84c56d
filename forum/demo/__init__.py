"""Games already in play."""
