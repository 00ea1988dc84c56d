"""Web push, to each browser whose member has turned it on."""
