import time


def let_pass(monkeypatch, seconds):
    """Puts this process's clock forward."""
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + seconds)
