"""What each character carries, and the party's stash."""
