"""Importing: a hundred stat blocks from the command line, and a paste of several megabytes on the screen."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmark.timing import launch, until

BLOCK = """\
Ganger {0} (INT 4, REF 8/10, TECH 3, COOL 6, ATTR 4, LUCK 2, MA 6, BODY 8, EMP 3, SAVE 8, BTM -3)
Skills: Awareness/Notice 3, Brawling 4, Dodge & Escape 3, Handgun 5, Melee 2, Streetwise 4
Cyberware: Kerenzikov +1, Right cyberarm, Cyberoptic (Low-lite)
Equipment: Armored Jacket(SP14), Pants(SP 8), Snub(P +1 J E 2d6+1 10 2 UR 50m), 2 grenades (7d6), radio
"""
PROSE = "The rain had not let up for nine days, and the pier stank of it. Nobody came to the door.\n"
PASTE_BYTES = 4_000_000


def report(firefight, fight, size, rounds):
    blocks = fight.with_name("blocks.txt")
    blocks.write_text("\n".join(BLOCK.format(number) for number in range(100)))
    imports, launches = [], []
    for _ in range(rounds):
        terminal, took = launch((sys.executable, Path(__file__).with_name("bare.py")), size, b"ready")
        with terminal:
            launches.append(took)
        started = time.perf_counter()
        subprocess.run([firefight, "import", fight, blocks], check=True, capture_output=True)
        imports.append(time.perf_counter() - started)
        subprocess.run([firefight, "do", fight, "undo"], check=True, capture_output=True)
    took, bare = statistics.median(imports), statistics.median(launches)
    print(f"- `import` adds 100 stat blocks in {took:.2f} s, {took / bare:.1f}x the bare app's launch (target: 3x).")

    paste = f"\x1b[200~{PROSE * (PASTE_BYTES // len(PROSE))}{BLOCK.format(1)}\x1b[201~"
    with launch((firefight, fight), size, b"quit")[0] as terminal:
        arrived = until(terminal, paste, b"Reading the paste")
        time.sleep(1)
        cancelled = until(terminal, "\x1b", b"Cancelled")
        read = until(terminal, paste, b"What was read")
    print(
        f"- A paste of {PASTE_BYTES // 10**6} MB has arrived in {arrived:.1f} s, and is read in {read:.1f}. "
        f"Meanwhile Esc is answered in {cancelled * 1000:.0f} ms."
    )
