"""A game's live state, folded from its log, and who may see what."""
