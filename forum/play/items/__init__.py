"""The stash and the packs."""
