"""A crew's links to the players' page. They are secrets, so they have a folder that only their owner can read."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
import tomli_w
from attrs import asdict, define, field, validators

from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.roster import characters
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key
from firefight.saves.campaigns.campaigns import is_prepared_ahead, is_their_fight
from firefight.saves.files import disk
from firefight.saves.files.folders import data_folder
from firefight.saves.files.lock import InUse, WriterLock

_FIGHTS_REMEMBERED = 50
_WHOLE = validators.matches_re(r"[\w-]{22}")


def new_secret() -> str:
    return secrets.token_urlsafe(16)


@define
class Seat:
    name: str = field(validator=validators.instance_of(str))
    secret: str = field(factory=new_secret, validator=_WHOLE)
    taken: bool = False


@define
class Seating:
    """A crew's seats and links, which follow them from fight to fight."""

    path: Path
    game: str
    campaign: str = ""
    secret: str = field(factory=new_secret, validator=_WHOLE)
    """The secret of the table link."""
    seats: list[Seat] = field(factory=list)
    fights: list[str] = field(factory=list)
    """The files that it has shown, the latest last."""
    host: str = ""
    port: int = 0
    address: str = ""
    """What the links last began with."""
    crew: list[str] = field(factory=list)
    """Those in the fight that is being shown. Empty between fights."""
    showing: str = ""

    def seat(self, name: str) -> Seat:
        """Return the character's seat, making one if there is none."""
        seat = next((seat for seat in self.seats if seat.name.casefold() == name.casefold()), None)
        if seat is None:
            self.seats.append(seat := Seat(name))
        return seat

    def link(self, name: str = "") -> str:
        """Return a character's link, or with no name the table's."""
        return f"{self.address}/{self.seat(name).secret if name else self.secret}"

    def free(self, seat: Seat) -> None:
        """Give the seat a new secret, which shuts out whoever had it."""
        seat.secret, seat.taken = new_secret(), False

    def renew(self) -> None:
        self.secret = new_secret()
        for seat in self.seats:
            self.free(seat)

    def show(self, fight: Path) -> None:
        self.showing = str(fight)
        self.fights = [*(path for path in self.fights if path != self.showing), self.showing][-_FIGHTS_REMEMBERED:]

    def claim_on(self, fight: Path, encounter: Encounter) -> int:
        """How surely that fight is this crew's, or 0."""
        seated, crew = [seat.name for seat in self.seats], [who.name for who in characters(encounter)]
        shared = len({*map(key, crew)} & {*map(key, seated)})
        if game_of(encounter).name != self.game:
            return 0
        if is_their_fight(encounter, self.campaign, seated):
            return limits.COMBATANTS if self.campaign and encounter.campaign else shared
        is_to_come = is_prepared_ahead(encounter) and key(encounter.campaign) == key(self.campaign)
        return int(is_to_come or (str(fight) in self.fights and bool(shared or not (crew and seated))))

    @property
    def in_use(self) -> bool:
        return any(seat.taken for seat in self.seats)

    def save(self) -> None:
        document = asdict(self, filter=lambda attribute, _: attribute.name != "path")
        with disk.writing(self.path):
            disk.replace(self.path, tomli_w.dumps(document).encode(errors="replace"), mode=0o600)


def _folder() -> Path:
    return data_folder() / "seats"


def _kept() -> Iterator[Seating]:
    """Read the saved seatings, newest first. One that cannot be read is skipped, and its crew gets new links."""
    found: list[tuple[float, Seating]] = []
    for path in _folder().glob("*.toml"):
        with suppress(OSError, ValueError, TypeError, KeyError):
            document: dict[str, Any] = tomli.loads(path.read_text("utf-8"))
            seats = [Seat(**seat) for seat in document.pop("seats")]
            found.append((path.stat().st_mtime, Seating(path, seats=seats, **document)))
    return (seating for _, seating in sorted(found, key=lambda pair: -pair[0]))


def take_up(fight: Path, encounter: Encounter) -> tuple[Seating, WriterLock]:
    """This crew's seating, or a new one if they have none or another Firefight is sharing it."""
    theirs = [seating for seating in _kept() if seating.claim_on(fight, encounter)]
    theirs.sort(
        key=lambda seating: (not seating.in_use, str(fight) not in seating.fights, -seating.claim_on(fight, encounter))
    )
    fresh = Seating(_folder() / f"{secrets.token_hex(4)}.toml", game_of(encounter).name)
    with disk.writing(fresh.path):
        _folder().chmod(0o700)
        for seating in theirs:
            with suppress(InUse):
                return seating, _held(seating)
        return fresh, _held(fresh)


def _held(seating: Seating) -> WriterLock:
    lock = WriterLock(seating.path)
    lock.acquire()
    return lock


def links(fight: Path) -> dict[str, Any]:
    """Return a shared fight's links. The lock tells a shared fight from one whose Firefight was killed."""
    for seating in _kept():
        if seating.showing == str(fight.resolve()):
            try:
                _held(seating).release()
            except InUse:
                return {"table": seating.link(), "players": {name: seating.link(name) for name in seating.crew}}
    raise Refusal(f"{fight} is not being shared. Open it with --share, or press P on its screen.")
