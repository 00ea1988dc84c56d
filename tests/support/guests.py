"""A browser that nobody has signed in with."""

from tests.support.people import PASSWORD, csrf_token


class Guest:
    def __init__(self, app, address="127.0.0.1"):
        self.client = app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address
        self.get = self.client.get

    def submit(self, path, **form):
        return self.client.post(path, data={"csrf_token": csrf_token(self.get("/login").text), **form})

    def sign_in(self, name, password=PASSWORD, path="/login"):
        return self.submit(path, username=name, password=password)

    def call(self, path, **body):
        return self.client.post(f"/api{path}", json=body)
