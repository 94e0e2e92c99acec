"""Sharing, from its start to its stop: one crew's seats, on one address, showing whichever fight is theirs."""

from collections.abc import Callable

from firefight.app.session.session import Session
from firefight.app.web import addresses
from firefight.app.web.addresses import EVERY_ADDRESS, THIS_COMPUTER, USUAL_PORT, Address
from firefight.app.web.players import Players
from firefight.app.web.server import Gm, Server
from firefight.app.web.share_address import ShareAddress
from firefight.rules.schema.errors import Refusal
from firefight.saves.campaigns import seating


class Sharing:
    def __init__(self, session: Session, share_at: ShareAddress, gm: Gm, warn: Callable[[str], object]) -> None:
        self._share_at, self._gm, self._warn = share_at, gm, warn
        self.seating, self._lock = seating.take_up(session.fight)
        self.players = Players(self.seating, self._keep)
        self.server: Server | None = None
        self.address = THIS_COMPUTER
        self.busy_port = 0
        """The port that was wanted, if it could not be had."""
        self._handed_out = self.seating.address if self.seating.in_use else ""
        choices = self.choices()
        try:
            self._serve(next((one for one in choices if one.ip == self.seating.host), choices[0]))
        except Refusal:
            self._lock.release()
            raise
        self._on_screen: Session | None = session
        self.players.follow(session)
        self._crew = self.seating.crew

    def choices(self) -> list[Address]:
        """The addresses that the links could name, the likeliest first."""
        host = self._share_at.wanted_host
        if host and host not in EVERY_ADDRESS:
            return [Address(host, THIS_COMPUTER.adapter if host in ("127.0.0.1", "localhost", "::1") else "as given")]
        return addresses.networks() or [THIS_COMPUTER]

    def try_next_address(self) -> None:
        choices = self.choices()
        following = choices[(choices.index(self.address) + 1) % len(choices)] if self.address in choices else choices[0]
        if following == self.address:
            raise Refusal("There is no other address. Join the players' Wi-Fi, or a phone's hotspot, and try again.")
        self._serve(following)
        self._keep()

    def _serve(self, address: Address) -> None:
        """Listen only on the links' address, unless the GM asks for all. The old port is tried first, for old links."""
        share_at, seats = self._share_at, self.seating
        host, port = share_at.wanted_host or address.ip, share_at.port
        if not (self.server and host in EVERY_ADDRESS):
            wanted = seats.port or USUAL_PORT if port is None else port
            listening = addresses.listen(host, wanted, or_the_next=port is None and not share_at.public_url)
            if self.server:
                self.server.close()
            self.server = Server(self.players, self._gm, listening, host, share_at.public_url)
            seats.port = listening.getsockname()[1]
            self.busy_port = 0 if wanted == seats.port else wanted
        self.address, seats.host = address, address.ip
        seats.address = share_at.public_url or addresses.url(address.ip, seats.port)

    @property
    def has_moved(self) -> bool:
        """Whether seats were taken at another address, which their phones still look for."""
        return self._handed_out not in ("", self.seating.address)

    def show(self, session: Session | None) -> None:
        """Follow the fight on the GM's screen, at every paint. Another crew's fight is not shown to this crew."""
        if session is not self._on_screen:
            self._on_screen = session
            self.players.follow(session if session and self.is_for(session) else None)
        self.players.look()
        if self.players.session and self._crew != self.seating.crew and not self.seating.used:
            self._find_their_seats(self.players.session)
        if self.server:
            self.server.changed()

    def _find_their_seats(self, session: Session) -> None:
        """A crew that comes into the fight after sharing has started may have seats already."""
        old, old_lock = self.seating, self._lock
        found, lock = seating.take_up(session.fight)
        if found.in_use:
            self.players.follow(None)
            self._handed_out = found.address
            found.host, found.port, found.address = old.host, old.port, old.address
            self.seating, self.players.seating, self._lock, lock = found, found, lock, old_lock
            self.players.follow(session)
        lock.release()
        self._crew = self.seating.crew

    def is_for(self, session: Session) -> bool:
        return not session.fight.read_only and self.seating.claim_on(session.fight) > 0

    def pages_open(self, name: str = "") -> int:
        """Count the pages open on a character's link, or with no name on the table's."""
        return self.server.pages_open(self.seating.seat(name) if name else self.seating) if self.server else 0

    def free(self, name: str) -> None:
        self.seating.free(self.seating.seat(name))
        self._seats_have_changed()

    def renew(self) -> None:
        self.seating.renew()
        self._handed_out = ""
        self._seats_have_changed()

    def _seats_have_changed(self) -> None:
        self.players.look()
        self._keep()

    def stop(self) -> None:
        if self.server:
            self.server.close()
        self.players.follow(None)
        self._lock.release()

    def _keep(self) -> None:
        try:
            self.seating.save()
        except Refusal as refusal:
            self._warn(f"The players' seats will not outlast this sitting. {refusal.cause}")
