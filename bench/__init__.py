"""Times Rollbook beside its peers. `make bench` runs it, and docs/speed.md has the method."""
