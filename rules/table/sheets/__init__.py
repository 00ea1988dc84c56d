"""Sheets and house rules: lists of traits, and the forms that edit them."""
