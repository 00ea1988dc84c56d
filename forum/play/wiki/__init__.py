"""A game's wiki: its pages, their history and the links between them."""
