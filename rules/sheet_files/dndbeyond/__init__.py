"""The JSON of D&D Beyond's character service, which has a character's choices and no totals."""
