"""Clients of a server on loopback that stop sending, or stop reading."""

import socket
from http.client import HTTPResponse
from urllib.parse import urlsplit


def begun(url, method="GET", headers=(), body=b""):
    """A connection on which this much of a request has been sent, and which has little room for an answer."""
    address = urlsplit(url)
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", address.port))
    lines = [f"{method} {address.path} HTTP/1.1", f"Host: {address.netloc}"]
    lines += [f"{name}: {value}" for name, value in dict(headers).items()]
    connection.sendall("\r\n".join([*lines, "", ""]).encode() + body)
    return connection


def answer_on(connection):
    """Its status and its body."""
    with connection, HTTPResponse(connection) as answer:
        answer.begin()
        return answer.status, answer.read()


def bearer(person):
    return {"Authorization": f"Bearer {person.token}"}
