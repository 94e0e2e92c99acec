"""A program in a real pseudo-terminal."""

import os
import re
import select
import time

import pexpect
import pyte
import pytest

_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=?][0-9;]*u|\x1b\[\?[0-9]+\$p")


class Terminal:
    def __init__(self, command, size=(80, 24), **variables):
        if os.name != "posix":
            pytest.skip("needs a pty")
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        environment = {name: value for name, value in {**environment, **variables}.items() if value is not None}
        self.screen = pyte.Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self.started = time.perf_counter()
        self.child = pexpect.spawn(str(command[0]), list(map(str, command[1:])), env=environment, dimensions=size[::-1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def send(self, keys):
        os.write(self.child.child_fd, keys.encode())

    def chunks(self, quiet):
        """What arrives, each part with its time, until nothing has for `quiet` seconds."""
        while select.select([self.child.child_fd], [], [], quiet)[0]:
            try:
                data = os.read(self.child.child_fd, 1 << 16)
            except OSError:
                return
            if not data:
                return
            yield time.perf_counter(), data

    def feed(self, data):
        self.raw += data
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))

    def settle(self, quiet=0.1):
        self.feed(b"".join(data for _, data in self.chunks(quiet)))

    def wait_for(self, text, patience=30):
        self.wait_until(lambda: text in self.text, patience)

    def wait_until(self, holds, patience=30):
        deadline = time.monotonic() + patience
        while not holds():
            assert time.monotonic() < deadline, f"it never came about in\n{self.text}"
            self.settle(0.05)

    def wait_for_exit(self, patience=30):
        self.wait_until(lambda: not self.child.isalive(), patience)
        self.settle(0.05)
        return self.child.exitstatus
