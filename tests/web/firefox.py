"""Drives Debian's Firefox through Marionette, its own protocol. Playwright needs a patched or a newer one."""

import json
import socket
import subprocess
import time

from tests.web.browser import eventually

PREFERENCES = {
    "marionette.port": 0,
    "network.captive-portal-service.enabled": False,
    # Starting processes and painting frames in software are most of the time that it takes.
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "extensions.webextensions.remote": False,
    "layout.frame_rate": 10,
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    def __init__(self, program, profile):
        profile.mkdir()
        (profile / "user.js").write_text(
            "".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in PREFERENCES.items())
        )
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", str(profile)]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self._profile, self._stream = profile, None

    def __enter__(self):
        try:
            port = self._profile / "MarionetteActivePort"
            eventually(lambda: port.exists() and bool(port.read_text()), True)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=60) as connection:
                self._stream = connection.makefile("rwb")
            self._receive()
            self.call("NewSession", timeouts={"implicit": 30_000})
            self.call("SetWindowRect", width=1366, height=768)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self._stream:
            self._stream.close()
        self._process.terminate()
        self._process.wait()

    def call(self, command, **arguments):
        message = json.dumps([0, time.monotonic_ns() % 2**31, f"WebDriver:{command}", arguments]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result

    def run(self, script):
        return self.call("ExecuteScript", script=script, args=[])["value"]

    def find(self, selector):
        return next(iter(self.call("FindElement", using="css selector", value=selector)["value"].values()))

    def click(self, selector):
        self.call("ElementClick", id=self.find(selector))

    def type(self, selector, text):
        self.call("ElementSendKeys", id=self.find(selector), text=text)

    def drag(self, start, end):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end)]
        steps = [moves[0], {"type": "pointerDown", "button": 0}, moves[1], {"type": "pointerUp", "button": 0}]
        self.call("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))
