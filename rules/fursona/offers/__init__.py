"""FURSONA's own actions that are legal now."""
