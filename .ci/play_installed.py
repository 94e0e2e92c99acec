"""Play an installed copy's demos, far enough to need its themes and its library."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support.terminal import Terminal

for game, opponent in (("cyberpunk", "Combat cyborg"), ("shadowrun", "Street samurai")):
    with Terminal([Path(sys.argv[1]).absolute(), "demo", game], (120, 40)) as terminal:
        terminal.wait_for("tally 0")
        terminal.send("T")
        terminal.wait_for("Green phosphor")
        terminal.send(f"\r+{opponent}\r\r")
        terminal.wait_for(f"Added: {opponent}")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    print(f"The installed {game} demo plays.")
