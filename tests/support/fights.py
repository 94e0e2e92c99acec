"""Small fights on disk, and the command line run in this process."""

import contextlib
import io
import json
from typing import NamedTuple

import pytest
from attrs import evolve

from firefight.app.main import main
from firefight.app.session.session import Session
from firefight.saves.prep import prep_files
from firefight.saves.store.fight import Fight

ALLEY = """\
name = "Alley"
rules = "cyberpunk"

[[combatant]]
name = "Rook"
side = "crew"
stats = { ref = 9, body = 8, int = 6, luck = 5 }
skills = { smg = 5, dodge = 3, combat_sense = 4, interface = 2 }
deck = { rating = 1, programs = { sleaze = 3 } }
armor = [{ name = "Jacket", sp = 14, covers = ["body", "arms"] }]
weapons = [
  { name = "SMG", skill = "smg", damage = "2d6+3", shots = 30, rof = 30, compensation = 2 },
  { name = "Holdout", skill = "handgun", damage = "1d6", shots = 8 },
]

[[combatant]]
name = "Ganger"
count = 3
stats = { ref = 7, body = 6 }
skills = { handgun = 3 }
armor = [{ name = "Vest", sp = 4 }]
weapons = [{ name = "Pistol", damage = "2d6+1", shots = 12 }]

[[system]]
name = "Annex"
int = 9
skill = 4
events = [{ at = 1, text = "The lights flicker" }, { at = 2, ice = "Watchdog", trace = 3 }]
"""
OFFICE = """\
name = "Office"
rules = "shadowrun"

[[combatant]]
name = "Sam"
side = "crew"
stats = { body = 6, quickness = 5, strength = 5, intelligence = 4, willpower = 5 }
karma = 3
skills = { firearms = 8, computer = 5 }
armor = [{ name = "Jacket", ballistic = 5, impact = 3 }]
weapons = [{ name = "Heavy pistol", skill = "firearms", damage = "9M", shots = 15 }]

[[combatant]]
name = "Kid"
stats = { body = 5, quickness = 6, strength = 4, intelligence = 4, willpower = 4 }
skills = { firearms = 5 }
resist_pool = 5
armor = [{ name = "Jacket", ballistic = 5, impact = 3 }]
weapons = [{ name = "Heavy pistol", skill = "firearms", damage = "9M", shots = 15 }]
"""
INIT = "init rook=19 ganger=12"
GUT_SHOT = 'attack rook "ganger 1" @attack=6,4 @damage=4,4 @stun=1'
"""Does 8 + 3 - SP 4 - BTM 2 = 5 wounds."""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def start(folder, *commands, text=ALLEY, seed=1):
    """An open fight, after these commands."""
    encounter = prep_files.load(write(folder / "prep.toml", text)).encounter
    fight = Fight.create(folder / "fight.toml", evolve(encounter, seed=seed))
    play(fight, *commands)
    return fight


def saved(folder, *commands, **options):
    """The path of a closed fight."""
    with start(folder, *commands, **options) as fight:
        return fight.path


def play(fight, *commands):
    session = Session(fight)
    return [session.run(command) for command in commands]


def named(encounter, name):
    return next(thing for thing in encounter.everything if thing.name == name)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def cli(*arguments):
    out, err = io.StringIO(), io.StringIO()
    status = 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as end:
            status = end.code or 0
    if isinstance(status, str):
        return Ran(1, out.getvalue(), err.getvalue() + status)
    return Ran(status, out.getvalue(), err.getvalue())


def shown(path, *flags):
    ran = cli("show", path, "--json", *flags)
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


@contextlib.contextmanager
def full_disk(room=0):
    """The system really refuses to make any file larger than `room` bytes."""
    resource = pytest.importorskip("resource", reason="needs resource limits")

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
