"""The database that holds the log."""
