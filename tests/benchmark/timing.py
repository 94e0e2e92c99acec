"""From a key to its paint, in a real terminal."""

import os
import subprocess
import sys
import time

from support.terminal import Terminal

QUIET = 0.05
"""A paint is over when nothing has come for this long."""


def launch(command, size, sign):
    """The running program, and the time to the end of the first paint that shows `sign`."""
    terminal, data = Terminal(command, size), b""
    for painted, chunk in terminal.chunks(30):
        data += chunk
        if sign in data:
            rest = list(terminal.chunks(0.01))
            terminal.feed(data + b"".join(chunk for _, chunk in rest))
            return terminal, (rest[-1][0] if rest else painted) - terminal.started
    raise SystemExit(f"{command} never painted:\n{data.decode(errors='replace')}")


def press(terminal, key):
    """From the key to the last byte of its paint."""
    terminal.settle(0.03)
    sent = terminal.pressed_at = time.perf_counter()
    terminal.send(key)
    chunks = [next(terminal.chunks(10)), *terminal.chunks(QUIET)]
    terminal.feed(b"".join(chunk for _, chunk in chunks))
    return chunks[-1][0] - sent


def press_all(terminal, keys):
    """The time of the Enter among the keys. The odds have arrived before it is pressed."""
    times = {}
    for key in keys:
        terminal.settle(0.15 * (key == "\r"))
        times[key] = press(terminal, key)
    return times


def until(terminal, key, sign):
    sent, data = time.perf_counter(), b""
    terminal.send(key)
    for painted, chunk in terminal.chunks(30):
        if sign in (data := data + chunk):
            return painted - sent
    raise SystemExit(f"{sign} was never painted")


def to_its_end(command):
    """The seconds that a command takes, and the most memory that any one of its processes held, in MB."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert not status
    return time.perf_counter() - started, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
