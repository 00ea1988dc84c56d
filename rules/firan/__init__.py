"""Firan: d20 contests over agreed stakes, with Reputation and Health to lose."""
