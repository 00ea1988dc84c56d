"""A site as several processes on loopback, each with a name and a file of its output."""

import json
import os
import signal
from contextlib import ExitStack, suppress

import requests

from events.workers.pulse import living_workers
from tests.support.servers import ROLLBOOK, eventually, free_port, running


class Cluster(ExitStack):
    def __init__(self, site, env, folder):
        super().__init__()
        self.site, self.env, self.folder = site, env, folder
        self.processes, self.ports, self._commands = {}, {}, {}

    def add(self, name, *command, env=None):
        self._commands[name] = (command, self.env | (env or {}))
        self.start(name)

    def add_web(self, name, env=None):
        port = self.ports[name] = free_port()
        self.add(name, ROLLBOOK, "serve", "--no-worker", "--processes", 1, "--port", port, env=env)

    def start(self, name):
        command, env = self._commands[name]
        with (self.folder / f"{name}.log").open("ab") as log:
            self.processes[name] = self.enter_context(running(*command, env=env, stdout=log, stderr=log))

    def kill(self, name):
        assert self.processes[name].poll() is None, self.output(name)
        os.killpg(self.processes[name].pid, signal.SIGKILL)
        self.processes[name].wait()

    def stop(self, *names):
        """Asks politely, and gives each exit status."""
        for name in names:
            self.processes[name].terminate()
        return [self.processes[name].wait(60) for name in names]

    def url(self, name):
        return f"http://127.0.0.1:{self.ports[name]}"

    def wait_for(self, *names):
        """Until each web server is ready, and each worker has reported."""
        for name in names:
            eventually(lambda name=name: self._ready(name), 120)

    def _ready(self, name):
        assert self.processes[name].poll() is None, self.output(name)
        if name not in self.ports:
            return self.is_working(name)
        with suppress(requests.ConnectionError):
            return requests.get(f"{self.url(name)}/healthz", timeout=60).ok

    def is_working(self, name):
        with self.site.database.read() as con:
            return any(each.endswith(f"-{self.processes[name].pid}") for each in living_workers(con))

    def output(self, name):
        return (self.folder / f"{name}.log").read_text()

    def logged(self, name):
        return [json.loads(line) for line in self.output(name).splitlines() if line.startswith("{")]
