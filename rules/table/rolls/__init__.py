"""Rolls: plain dice, what characters attempt, amending, and the GM's rulings on them."""
