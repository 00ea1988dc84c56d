"""How large a roll may be."""

MOST_FIRST_DICE = 1_000
"""In a tag, before any reroll or explosion."""
MOST_DICE = 10_000
"""In a roll. Its chains share this, or a thousand dice could each start a chain of ten thousand."""
MOST_EXTRA_DICE = 50_000
"""That a post's rerolls and explosions can be expected to draw."""
MOST_SIDES = 1_000_000
MOST_ROLLS = 100
MOST_MODIFIERS = 10
"""On one dice term. Each is a pass over all of its dice."""
MOST_BRACKETS = 20
LONGEST_EXPRESSION = 500
LONGEST_FORMULA = 4_000
"""A stored formula spells out defaults and sheet values, so it can be longer than what was typed."""
LARGEST_TOTAL = 2**53
