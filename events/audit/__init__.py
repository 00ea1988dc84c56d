"""The full audit of a log, whether it comes from an archive or from the database."""
