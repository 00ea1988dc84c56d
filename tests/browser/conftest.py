from tests.support.rolling import seat  # noqa: F401
