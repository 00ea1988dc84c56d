"""Stands between the web server and the app, so that no thread ever waits for a client or for a turn."""
