"""Real servers for the tests, each on loopback and stopped afterwards."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import requests

ROLLBOOK = str(Path(sys.executable).with_name("rollbook"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def eventually(check, seconds=30):
    """Gives `check()` once it is true."""
    end = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < end, f"still not true after {seconds} s"
        time.sleep(0.05)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def environment(data, database="", redis="", **more):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ROLLBOOK_")}
    settings = {"DATA": str(data), "DATABASE_URL": database, "REDIS_URL": redis}
    settings |= {"RATE_LIMITS": "off", "BACKUPS": "off", **more}
    return inherited | {f"ROLLBOOK_{name}": value for name, value in settings.items()}


def rollbook(*arguments, env=None, text=None, program=ROLLBOOK):
    """Runs the command to its end."""
    command = [program, *map(str, arguments)]
    return subprocess.run(command, env=env, input=text, capture_output=True, text=True, timeout=120, cwd="/")


@contextmanager
def running(*command, env=None, **options):
    """A process in a group of its own, all of which is gone afterwards."""
    process = subprocess.Popen([*map(str, command)], env=env, start_new_session=True, cwd="/", **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def serving(env, *arguments, program=ROLLBOOK, **options):
    """`rollbook serve`, or the command in `arguments`. Gives the process, with its address as `url`."""
    port = free_port()
    with running(program, *(arguments or ["serve"]), "--port", port, env=env, **options) as process:
        process.url = f"http://127.0.0.1:{port}"
        eventually(lambda: process.poll() is not None or listening(port), 90)
        assert requests.get(f"{process.url}/healthz", timeout=60).status_code == 200
        yield process


@contextmanager
def redis_server(port=None, certificate=None):
    """With a certificate, it speaks only TLS."""
    port = port or free_port()
    options = ["--port", port]
    if certificate:
        options = ["--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
        options += ["--tls-cert-file", certificate.chain, "--tls-key-file", certificate.key]
    with running("redis-server", "--bind", "127.0.0.1", "--save", "", *options, stdout=subprocess.DEVNULL):
        eventually(lambda: listening(port))
        yield f"redis{'s' if certificate else ''}://127.0.0.1:{port}/0"


class Postgres:
    def __init__(self, *, durable=False):
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._options = "" if durable else "-c fsync=off"
        self._home = Path(tempfile.mkdtemp(prefix="rollbook-postgres-"))
        self.port = free_port()

    def __enter__(self):
        if self._user:
            shutil.chown(self._home, self._user)
        self._run("initdb", "-U", "rollbook", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._home)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories='' {self._options}"
        self._run("pg_ctl", "-w", "-l", self._home / "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")

    @property
    def pid(self):
        return int((self._home / "data" / "postmaster.pid").read_text().split()[0])

    def url(self, name):
        return f"postgresql://rollbook@127.0.0.1:{self.port}/{name}"

    def new_database(self, template="template1"):
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as con:
            con.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _run(self, tool, *arguments):
        # Debian keeps these off the PATH.
        program = max(Path("/usr/lib/postgresql").glob(f"*/bin/{tool}"), default=None) or shutil.which(tool)
        command = [program, "-D", self._home / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._home, check=True, stdout=subprocess.DEVNULL)
