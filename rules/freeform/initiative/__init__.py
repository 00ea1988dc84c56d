"""Initiative: an order that says whose turn it is."""
