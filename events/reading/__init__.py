"""Posts, rolls and histories as one reader may see them."""
