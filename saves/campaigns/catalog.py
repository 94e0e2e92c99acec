"""The fights that the GM has: those in the data folder, and those opened from anywhere else."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from firefight.rules.fight.encounter import Encounter
from firefight.rules.schema.errors import Refusal
from firefight.saves.files import disk
from firefight.saves.files.folders import data_folder, fights_folder, file_stem, unused
from firefight.saves.prep import prep_files
from firefight.saves.store.fight import Fight
from firefight.saves.store.history import history_path, is_history, snapshot_path
from firefight.saves.store.opening import Deleted, IsPrep

_HEAD = 4_000
"""The bytes of a snapshot in which its campaign is named."""
_MOST_REMEMBERED = 1_000
"""So that a campaign kept outside the data folder is still found after a long break."""


class Listed(NamedTuple):
    path: Path
    changed: float
    fight: Fight | None
    """It is open read-only, or None if it cannot be read."""
    deleted: bool = False
    """Only its history is left."""
    prep: Encounter | None = None
    """If the file is prep: the fight that it would start."""


def start(encounter: Encounter, prep: Path | None = None) -> Fight:
    """A new fight in the data folder, under a name that no other has."""
    return Fight.create(unused(fights_folder(), file_stem(encounter.name)), encounter, _origin(prep) if prep else "")


def _origin(prep: Path) -> str:
    return ascii(str(prep.resolve()))[1:-1]


def _recent() -> list[Path]:
    try:
        lines = (data_folder() / "recent.txt").read_text("utf-8", "surrogateescape").splitlines()
    except OSError:
        return []
    return [Path(line) for line in lines if line and "\0" not in line]


def latest() -> Path | None:
    """The fight that the GM opened last."""
    return next(iter(_recent()), None)


def remember(path: Path) -> None:
    if latest() != path:
        _keep_list([path, *_recent()])


def remember_prep(path: Path) -> None:
    """It is listed, and the fight that was opened last stays so."""
    _keep_list([*_recent()[:1], path, *_recent()[1:]])


def _keep_list(paths: Sequence[Path]) -> None:
    text = "\n".join(map(str, list(dict.fromkeys(paths))[:_MOST_REMEMBERED]))
    with suppress(Refusal), disk.writing(data_folder() / "recent.txt"):
        disk.replace(data_folder() / "recent.txt", text.encode("utf-8", "surrogateescape"))


def files() -> dict[Path, float]:
    """Every fight's file with the time that it was changed, the latest first."""
    changed = {}
    for path in (*fights_folder().glob("*.toml"), *_recent()):
        path = snapshot_path(path) if is_history(path) else path
        with suppress(OSError):
            changed[path.resolve()] = (path if path.exists() else history_path(path)).stat().st_mtime
    return dict(sorted(changed.items(), key=lambda pair: -pair[1]))


def listed_at(path: Path, changed: float) -> Listed:
    try:
        return Listed(path, changed, Fight.open(path, read_only=True))
    except IsPrep:
        with suppress(Refusal):
            return Listed(path, changed, None, prep=prep_files.load(path).encounter)
        return Listed(path, changed, None)
    except Refusal as refusal:
        return Listed(path, changed, None, deleted=isinstance(refusal, Deleted))


def every_fight(with_key: str = "") -> Iterator[Listed]:
    """List the fights, latest first. Each is read only when it is reached, and only if it may have that key."""
    return (listed_at(path, changed) for path, changed in files().items() if may_have(path, with_key))


def may_have(path: Path, key: str) -> bool:
    """A look at the top of the file, which is far quicker than reading the fight. A damaged one may have anything."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD)
    except OSError:
        return True
    return key.encode() in head.lower() or b"\n[settings]" not in head


def campaign_fights() -> list[Fight]:
    return [one.fight for one in every_fight("campaign") if one.fight and one.fight.encounter.campaign]


def started_from(prep: Path) -> Listed | None:
    return next((one for one in every_fight("prep") if one.fight and one.fight.origin.prep == _origin(prep)), None)


def prep_in(folder: Path) -> list[Listed]:
    """The prep files in a folder that belong to a campaign."""
    paths = (path.resolve() for path in islice(folder.glob("*.toml"), _MOST_REMEMBERED) if _names_a_campaign(path))
    return [one for one in (listed_at(path, 0) for path in sorted(paths)) if one.prep and one.prep.campaign]


def _names_a_campaign(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b"campaign" in file.read(_HEAD).lower().replace(b"\0", b"")
    return False


def was_started(prep: Path, fights: Iterable[Fight]) -> bool:
    return any(fight.origin.prep == _origin(prep) for fight in fights)
