"""The log's format and its cryptography. No database."""
