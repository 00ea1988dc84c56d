"""The roll history, and a page for each roll."""
