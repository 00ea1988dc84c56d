"""A push service on loopback, which checks each push's signature and decrypts it as its browser would."""

import json
import re
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text):
    return urlsafe_b64decode(text + "==")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        service.paths.append(self.path)
        service.answering.wait(20)
        status, headers = service.replies.pop(0) if service.replies else (self._take(body), {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _take(self, body):
        private, auth, site_key = self.server.browsers[self.path]
        signed, signature, key = re.fullmatch(
            r"vapid t=(.+)\.(.+),k=(.+)", self.headers["Authorization"]
        ).groups()
        r, s = (int.from_bytes(half) for half in (_decoded(signature)[:32], _decoded(signature)[32:]))
        public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(key))
        public.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(_decoded(signed.split(".")[1]))
        assert (key, claims["aud"], claims["sub"][:8]) == (site_key, self.server.origin, "https://")
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert int(self.headers["TTL"]) > 0
        assert len(body) <= 4096
        self.server.messages.append(json.loads(http_ece.decrypt(body, private_key=private, auth_secret=auth)))
        return 201

    do_GET = do_POST

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.browsers, self.messages, self.replies, self.paths = {}, [], [], []
        self.answering = threading.Event()
        self.answering.set()

    def subscription(self, site_key):
        private, auth, path = (
            ec.generate_private_key(ec.SECP256R1()),
            secrets.token_bytes(16),
            secrets.token_hex(),
        )
        self.browsers[f"/{path}"] = private, auth, site_key
        point = private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {
            "endpoint": f"{self.origin}/{path}",
            "keys": {"p256dh": _encoded(point), "auth": _encoded(auth)},
        }

    def take(self):
        taken, self.messages = self.messages, []
        return taken


@contextmanager
def push_service():
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.answering.set()
            service.shutdown()


@pytest.fixture
def env(env, service):
    """The sites of a test file that imports this may push to the `service`."""
    return env | {"ROLLBOOK_PUSH_HOSTS": service.origin}
