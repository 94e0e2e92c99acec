"""Time the installed app in a real pty, beside a bare Textual app: python tests/benchmark/run.py

Takes ten to twenty minutes, on Linux or macOS. Saving and fsync are on. The programs that are compared take
turns, so that a machine whose speed drifts slows them alike.
"""

import argparse
import os
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmark import importing, simulation
from benchmark.fights import EVENING, FIREFIGHT, HOUSE_RULES, UPKEEP, make
from benchmark.timing import QUIET, launch, press, press_all, to_its_end, until

BARE = (sys.executable, Path(__file__).with_name("bare.py"))
PAGES = 12
# With the undo in it, this leaves the fight as it was, and the history two steps longer.
ATTACK = ("a", "e", "\r", "u")
BURST = ("a", "e", "F", "G", "f", "\r", "u")
BOOK_BURST = ("a", "e", "F", "G", "3", "0", "\r", "u")


def make_all(folder, steps):
    kinds = {
        "120": {"opponents": 116, "steps": steps},
        **{name: {"steps": steps} for name in ("long", "lasting")},
        **{name: {} for name in ("12", "do", "memory", "alone", "shared")},
        "book": {"rules": "cyberpunk-2020"},
        "no site": {"zones": 0},
        "large site": {"zones": 20},
        "house rules": {"own_rules": HOUSE_RULES},
    }
    with ThreadPoolExecutor(2) as pool:
        made = {name: pool.submit(make, folder, name, **{"opponents": 8} | kind) for name, kind in kinds.items()}
    return {name: future.result() for name, future in made.items()}


def time_launches(times, fights, size, rounds):
    for _ in range(rounds):
        programs = [("bare launch", BARE, b"ready")]
        programs += [(f"launch {name}", (FIREFIGHT, fights[name]), b"quit") for name in ("12", "long")]
        for name, command, sign in programs:
            terminal, seconds = launch(command, size, sign)
            with terminal:
                times[name].append(seconds)
        started = time.perf_counter()
        subprocess.run([FIREFIGHT, "do", fights["do"], "next"], check=True, capture_output=True)
        times["do"].append(time.perf_counter() - started)


def time_keys(times, fights, size, rounds):
    with ExitStack() as stack:
        bare = stack.enter_context(launch(BARE, size, b"ready")[0])
        apps = {
            name: stack.enter_context(launch((FIREFIGHT, fights[name]), size, b"quit")[0])
            for name in ("12", "120", "no site", "large site", "house rules")
        }
        book = stack.enter_context(launch((FIREFIGHT, fights["book"]), size, b"quit")[0])
        for _ in range(rounds):
            times["bare key"] += [press(bare, "x"), press(bare, "x")]
            for name, terminal in apps.items():
                attack = press_all(terminal, ATTACK)
                assert "Undid" in terminal.text, terminal.text
                times[f"attack {name}"].append(attack["\r"])
                times[f"undo {name}"].append(attack["u"])
                times[f"next {name}"].append(press(terminal, "n"))
                press(terminal, "u")
            times["burst"].append(press_all(apps["12"], BURST)["\r"])
            assert "32 rounds" in apps["12"].text, apps["12"].text
            times["book burst"].append(press_all(book, BOOK_BURST)["\r"])
            assert "30 rounds" in book.text, book.text
            for terminal in (apps["12"], book):
                press(terminal, ":")
                terminal.send("roll 9d6\r")  # moves the dice on, so that the next round rolls differently
                terminal.settle()


def follow(link, arrivals):
    """Stand in for a page: note when each change comes. A phone draws it with a processor of its own."""
    port, path = re.fullmatch(r"http://127.0.0.1:(\d+)(.*)", link).groups()
    with socket.create_connection(("127.0.0.1", int(port))) as line:
        line.sendall(f"GET {path}/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        with suppress(ConnectionError):
            while data := line.recv(1 << 20):
                if b'"}\n\n' in data:
                    arrivals.append(time.perf_counter())


def time_sharing(fights, size, rounds):
    """The same keys alone and with 12 pages open, and how long the last of the pages waits for each change."""
    times, lags, pages = defaultdict(list), [], [[] for _ in range(PAGES)]
    share = (FIREFIGHT, fights["shared"], "--share", "--host", "127.0.0.1", "--port", "0")
    with launch((FIREFIGHT, fights["alone"]), size, b"quit")[0] as alone, launch(share, size, b"quit")[0] as shared:
        printed = subprocess.run([FIREFIGHT, "links", fights["shared"]], capture_output=True, text=True, check=True)
        for link, arrivals in zip(cycle(re.findall(r"http\S+", printed.stdout)), pages, strict=False):
            threading.Thread(target=follow, args=(link, arrivals), daemon=True).start()
        shared.wait_for("phones 4/4")
        for _ in range(2 * rounds):
            for name, terminal in (("alone", alone), ("shared", shared)):
                for keys, title in (("ae\r", "attack"), ("u", "undo"), ("n", "next"), ("u", "undo")):
                    press_all(terminal, keys[:-1])
                    terminal.settle(0.15)
                    times[title, name].append(press(terminal, keys[-1]))
                    if terminal is shared:
                        terminal.wait_until(lambda: all(arrivals[-1] > shared.pressed_at for arrivals in pages), 5)
                        lags.append(max(arrivals[-1] for arrivals in pages) - terminal.pressed_at)
    return times, lags


def report_sharing(times, lags):
    median = {name: statistics.median(values) for name, values in times.items()}
    ratios = ", ".join(
        f"{key} x{median[key, 'shared'] / median[key, 'alone']:.2f}" for key in ("next", "undo", "attack")
    )
    print(f"\n- With {PAGES} pages open, a key costs: {ratios} (target 1.3).")
    usual, slow = statistics.median(lags) * 1000, statistics.quantiles(lags, n=20, method="inclusive")[-1] * 1000
    print(f"- The last of them has the change in {usual:.0f} ms, and in {slow:.0f} at the 95th (target 100).")


def time_the_simulation_screen(fight, size, rounds):
    """To the first figures, and from a key back to the fight while every core is at work."""
    firsts, stops = [], []

    with launch((FIREFIGHT, fight), size, b"quit")[0] as terminal:
        for _ in range(max(2, rounds // 3)):
            firsts.append(until(terminal, "%", b"sharpening"))
            stops.append(until(terminal, "q", b"quit"))
            terminal.settle(0.5)
    first, stop = (statistics.median(times) * 1000 for times in (firsts, stops))
    print(f"- `%` has its first figures in {first:.0f} ms (target 1,000). A key stops it in {stop:.0f}.")


def ps(terminal, column):
    return subprocess.run(
        ["ps", "-o", f"{column}=", "-p", str(terminal.child.pid)], capture_output=True, text=True, check=True
    ).stdout


def cpu_seconds(terminal):
    stat = Path(f"/proc/{terminal.child.pid}/stat")
    if stat.exists():
        return sum(map(int, stat.read_text().rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")
    minutes, seconds = ps(terminal, "time").split(":")
    return int(minutes) * 60 + float(seconds)


def idle_and_memory(fight, size, actions):
    """The share of a core that the GM's and the players' screens use when idle, and memory before and after."""
    with launch((FIREFIGHT, fight), size, b"quit")[0] as gm:
        with launch((FIREFIGHT, "watch", fight), size, b"quit")[0] as players:
            gm.settle(1)
            before = [cpu_seconds(screen) for screen in (gm, players)]
            time.sleep(20)
            idle = [(cpu_seconds(screen) - used) / 20 for screen, used in zip((gm, players), before, strict=True)]
            lags = []
            for key in "nu" * 10:
                players.settle(0.15 + len(lags) * 0.007)  # each key falls elsewhere between two looks at the file
                sent = time.perf_counter()
                gm.send(key)
                lags.append([next(players.chunks(5)), *players.chunks(QUIET)][-1][0] - sent)
                gm.settle(0.01)
        memory = [int(ps(gm, "rss"))]
        loop = "".join(f":{command}\r" if command != "next" else "n" for command in (*EVENING, *UPKEEP))
        for _ in range(-(-actions // len(EVENING + UPKEEP))):
            gm.send(loop)
            [next(gm.chunks(10)), *gm.chunks(0.002)]
        list(gm.chunks(3))
        memory.append(int(ps(gm, "rss")))
    steps = int(fight.read_text().partition("\nstep = ")[2].split()[0])
    assert steps >= actions, f"only {steps} actions were taken"
    return idle, lags, memory


def report(times, steps):
    median = {name: statistics.median(values) for name, values in times.items()}
    rows = [
        ("Bare app, launch", "bare launch", None, None),
        ("Bare app, key", "bare key", None, None),
        ("Launch to a painted fight of 12", "launch 12", "bare launch", 1.6),
        *((f"Key: {key}", f"{key} 12", "bare key", 4) for key in ("next", "undo", "attack")),
        ("Attack with no site", "attack no site", None, None),
        ("Attack with 20 zones and 60 devices", "attack large site", "attack no site", 1.2),
        ("Attack with five formulas and a location table", "attack house rules", "attack 12", 1.15),
        *((f"With 120 at step {steps:,}: {key}", f"{key} 120", f"{key} 12", 1.3) for key in ("next", "undo", "attack")),
        (f"Reopening at step {steps:,}", "launch long", "launch 12", 1.3),
        ("32-round burst at three targets", "burst", "bare key", 10),
        ("30-round burst at three targets, by the book", "book burst", "bare key", 10),
        ("`firefight do`, one command", "do", "bare launch", 0.9),
    ]
    print("| Measure | Median, ms | 95th, ms | Ratio | To | Target | |\n|---|--:|--:|--:|---|--:|---|")
    for title, name, base, target in rows:
        ratio = median[name] / median[base] if base else None
        verdict = f"{ratio:.2f} | {base} | {target} | {'met' if ratio <= target else 'MISSED'}" if base else " | | |"
        slow = statistics.quantiles(times[name], n=20, method="inclusive")[-1]
        print(f"| {title} | {median[name] * 1000:.1f} | {slow * 1000:.1f} | {verdict} |")


def report_upkeep(idle, lags, memory, steps):
    first, last = (kilobytes / 1024 for kilobytes in memory)
    print(f"- Memory: {first:.0f} MB, then {last:.0f} MB after {steps:,} actions: x{last / first:.2f} (target 1.5).")
    print(f"- Idle: {idle[0]:.2%} of a core, and {idle[1]:.2%} for the players' screen (target 1%).")
    usual, worst = statistics.median(lags) * 1000, max(lags) * 1000
    print(f"- The players' screen follows a key in {usual:.0f} ms, and {worst:.0f} at worst (target 250).")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="120x40")
    parser.add_argument("--rounds", type=int, default=25)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--quick", action="store_true", help="leave out idling and memory")
    options = parser.parse_args()
    size = tuple(map(int, options.size.split("x")))
    # Beside the checkout, since the system's temporary folder may be in memory, where fsync is free.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as name:
        folder = Path(name).resolve()
        os.environ["FIREFIGHT_HOME"] = str(folder)
        fights = make_all(folder, options.steps)
        times = defaultdict(list)
        time_launches(times, fights, size, 3 * options.rounds)  # they vary the most
        time_keys(times, fights, size, options.rounds)
        report(times, options.steps)
        report_sharing(*time_sharing(fights, size, options.rounds))
        time_the_simulation_screen(fights["alone"], size, options.rounds)
        importing.report(FIREFIGHT, fights["alone"], size, max(2, options.rounds // 5))
        simulation.report(folder, FIREFIGHT, max(1, options.rounds // 5))
        for name, command, kind in (("long", "drop", "soon makes no difference"), ("lasting", "wound #C 1", "lasts")):
            seconds, megabytes = to_its_end([FIREFIGHT, "do", fights[name], f"amend 8 {command}"])
            print(f"- Amending step 8 of {options.steps:,}, if it {kind}: {seconds:.1f} s and {megabytes:.0f} MB.")
        if not options.quick:
            report_upkeep(*idle_and_memory(fights["memory"], size, options.steps), options.steps)


if __name__ == "__main__":
    main()
