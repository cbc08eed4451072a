"""`printplay preview` or `edit` in a process of its own, and plain HTTP to talk to it."""

import http.client
import json
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlencode

PATIENCE = 60


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Preview:
    """`url` is the page's address. `stop` gives the exit status and what was written on standard error."""

    def __init__(self, *arguments, cwd=None, port=("--port", "0"), command="preview"):
        command = [sys.executable, "-m", "generator", command, *map(str, arguments), *port, "--no-open"]
        self.process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self._ending = None
        found = re.search(r"http://127\.0\.0\.1:(\d+)/(?:#token=([\w-]+))?", self.process.stdout.readline())
        assert found, self.stop()
        self.url, self.port, self.token = found[0].partition("#")[0], int(found[1]), found[2]

    def stop(self):
        if not self._ending:
            self.process.terminate()
            complaints = self.process.communicate(timeout=PATIENCE)[1]
            self._ending = self.process.returncode, complaints
        return self._ending

    def request(self, method, path, body=None, headers=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def get(self, path, **query):
        return self.request("GET", f"{path}?{urlencode(query)}" if query else path)

    def post(self, path, **order):
        return self.request("POST", path, json.dumps(order), {"Content-Type": "application/json"})

    def edit(self, route, headers=None, **body):
        headers = {"Content-Type": "application/json", "X-Printplay-Token": self.token or "", **(headers or {})}
        return self.request("POST", f"/api/edit/{route}", json.dumps(body), headers)

    def upload(self, route, data, **query):
        headers = {"Content-Type": "application/octet-stream", "X-Printplay-Token": self.token}
        return self.request("POST", f"/api/edit/{route}?{urlencode(query)}", data, headers)

    def until(self, wanted, **view):
        """The first state of which `wanted` is true."""
        deadline = time.monotonic() + PATIENCE
        while not wanted(state := self.get("/api/state", **view).json):
            assert time.monotonic() < deadline, state
            time.sleep(0.02)
        return state

    def settled(self, wanted=lambda _: True, **view):
        return self.until(lambda state: state["settled"] and wanted(state), **view)

    @contextmanager
    def events(self):
        """The revisions as they are announced, starting with the present one."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", "/api/events")
            with connection.getresponse() as stream:
                yield (json.loads(line[5:])["revision"] for line in stream if line.startswith(b"data:"))


def cards(state):
    return {card["id"]: card for component in state["components"] for card in component["cards"]}


def fronts(state):
    return {name: card["faces"]["front"]["picture"] for name, card in cards(state).items()}
