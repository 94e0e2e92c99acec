"""A crew's links to the players' page. They are secrets, so they have a folder that only their owner can read."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
import tomli_w
from attrs import asdict, define, field, validators

from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.roster import characters
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key
from firefight.saves.campaigns.campaigns import is_prepared_ahead, is_their_fight
from firefight.saves.campaigns.chain import follows
from firefight.saves.files import disk
from firefight.saves.files.folders import data_folder
from firefight.saves.files.lock import InUse, WriterLock
from firefight.saves.migrations.seats import with_todays_fields
from firefight.saves.store.fight import Fight

_BY_CAMPAIGN = limits.COMBATANTS + 1
_BY_ID = _BY_CAMPAIGN + 1
"""Both are surer than any number of names in common."""
_FIGHTS_REMEMBERED = 50
_WHOLE = validators.matches_re(r"[\w-]{22}")


def new_secret() -> str:
    return secrets.token_urlsafe(16)


@define
class Seat:
    name: str = field(validator=validators.instance_of(str))
    """Its character's name, as last seen."""
    secret: str = field(factory=new_secret, validator=_WHOLE)
    taken: bool = False
    ids: list[str] = field(factory=list, validator=validators.instance_of(list))
    """Its character's id. There are more if the crew has been set up afresh."""
    phone: str = field(default="", validator=validators.instance_of(str))
    """A secret of the phone that took it, by which that phone can ask for it again."""


@define
class Seating:
    """A crew's seats and links, which follow them from fight to fight."""

    path: Path
    game: str
    campaign: str = ""
    secret: str = field(factory=new_secret, validator=_WHOLE)
    """The secret of the table link."""
    seats: list[Seat] = field(factory=list)
    """Those of the fight that it last showed come first."""
    fights: list[str] = field(factory=list)
    """The files that it has shown, the latest last."""
    fight_ids: list[str] = field(factory=list, validator=validators.instance_of(list))
    """The fights that it has shown, and those that they follow."""
    used: bool = False
    """A seat has been taken, or the links renewed. From then on no other seating takes its place."""
    host: str = ""
    port: int = 0
    address: str = ""
    """What the links last began with."""
    crew: list[str] = field(factory=list)
    """Those in the fight that is being shown. Empty between fights."""
    showing: str = ""

    def seat(self, name: str) -> Seat:
        """Return the seat of one of the `crew`."""
        return next(seat for seat in self.seats if seat.name == name)

    def link(self, name: str = "") -> str:
        """Return a character's link, or with no name the table's."""
        return f"{self.address}/{self.seat(name).secret if name else self.secret}"

    def free(self, seat: Seat) -> None:
        """Give the seat a new secret, which shuts out whoever had it."""
        seat.secret, seat.taken, seat.phone = new_secret(), False, ""

    def renew(self) -> None:
        self.secret, self.used = new_secret(), True
        for seat in self.seats:
            self.free(seat)

    def show(self, fight: Fight) -> None:
        """Give each of the fight's characters their seat, or a new one."""
        crew, is_known = characters(fight.encounter), self._knows(fight)
        theirs = [self._seat_of(who, by_id=is_known) or Seat(who.name) for who in crew]
        for seat in self.seats:
            is_yet_to_come = not (is_known or fight.encounter.campaign or seat in theirs)
            seat.ids = [] if is_yet_to_come else [one for one in seat.ids if all(one != who.id for who in crew)]
        for seat, who in zip(theirs, crew, strict=True):
            seat.name, seat.ids = who.name, [*seat.ids, who.id]
        self.seats = [*theirs, *(seat for seat in self.seats if seat not in theirs)]
        self.crew, self.campaign = [who.name for who in crew], fight.encounter.campaign or self.campaign
        self.showing = str(fight.path)
        self.fights = _with_the_latest(self.fights, [self.showing])
        self.fight_ids = _with_the_latest(self.fight_ids, _lineage(fight))

    def _seat_of(self, who: Combatant, *, by_id: bool) -> Seat | None:
        """Ids mean nothing in a fight that was set up afresh, so there the names are matched, once."""
        by_name = (seat for seat in self.seats if seat.name.casefold() == who.name.casefold())
        if not by_id:
            return next(by_name, None)
        same = (seat for seat in self.seats if who.id in seat.ids)
        return next(same, None) or next((seat for seat in by_name if not seat.ids), None)

    def _knows(self, fight: Fight) -> bool:
        return not set(self.fight_ids).isdisjoint(_lineage(fight))

    def claim_on(self, fight: Fight) -> int:
        """How surely that fight is this crew's, or 0. A fight that it has shown, or one that follows it, is surest."""
        encounter = fight.encounter
        seated, crew = [seat.name for seat in self.seats], [who.name for who in characters(encounter)]
        shared = len({*map(key, crew)} & {*map(key, seated)})
        if game_of(encounter).name != self.game:
            return 0
        if self._knows(fight):
            return _BY_ID
        was_shown = str(fight.path) in self.fights
        if is_their_fight(encounter, self.campaign, seated):
            return _BY_CAMPAIGN if was_shown or (self.campaign and encounter.campaign) else shared
        is_to_come = is_prepared_ahead(encounter) and key(encounter.campaign) == key(self.campaign)
        return int(is_to_come or (was_shown and bool(shared or not (crew and seated))))

    @property
    def in_use(self) -> bool:
        return any(seat.taken for seat in self.seats)

    def save(self) -> None:
        document = asdict(self, filter=lambda attribute, _: attribute.name != "path")
        with disk.writing(self.path):
            disk.replace(self.path, tomli_w.dumps(document).encode(errors="replace"), mode=0o600)


def _lineage(fight: Fight) -> list[str]:
    return [one for one in (*follows(fight), fight.origin.fight_id) if one]


def _with_the_latest(known: Sequence[str], latest: Sequence[str]) -> list[str]:
    return [*(one for one in known if one not in latest), *latest][-_FIGHTS_REMEMBERED:]


def _folder() -> Path:
    return data_folder() / "seats"


def _kept() -> Iterator[Seating]:
    """Read the saved seatings, newest first. One that cannot be read is skipped, and its crew gets new links."""
    found: list[tuple[float, Seating]] = []
    for path in _folder().glob("*.toml"):
        with suppress(OSError, ValueError, TypeError, KeyError):
            document = with_todays_fields(tomli.loads(path.read_text("utf-8")))
            seats = [Seat(**seat) for seat in document.pop("seats")]
            found.append((path.stat().st_mtime, Seating(path, seats=seats, **document)))
    return (seating for _, seating in sorted(found, key=lambda pair: -pair[0]))


def was_shared(fight: Fight) -> bool:
    """Whether players have had seats in this very fight."""
    return any(one.in_use and str(fight.path) in one.fights and one.claim_on(fight) for one in _kept())


def take_up(fight: Fight) -> tuple[Seating, WriterLock]:
    """This crew's seating, or a new one if they have none or another Firefight is sharing it."""
    theirs = [seating for seating in _kept() if seating.claim_on(fight)]
    theirs.sort(key=lambda seating: (not seating.used, -seating.claim_on(fight)))
    fresh = Seating(_folder() / f"{secrets.token_hex(4)}.toml", game_of(fight.encounter).name)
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
