"""Opening the screen. What can be refused in plain text is refused before the terminal is taken over."""

import sys
from collections.abc import Callable
from pathlib import Path

from firefight.app import starting
from firefight.app.screen.keyboard import use_key_parser
from firefight.app.screen.modes import ModeStack, View
from firefight.app.screen.shell import FirefightApp
from firefight.app.venue import Venue
from firefight.rules.schema.errors import Refusal, printable
from firefight.saves import campaigns, catalog, prep
from firefight.saves.chain import Fork
from firefight.saves.fight import Fight
from firefight.saves.lock import InUse
from firefight.saves.opening import Deleted, IsPrep


def start_screen(venue: Venue) -> None:
    from firefight.app.screen.gm import start_view

    _need_room(venue)
    _need_terminal()
    _run(start_view, venue)


def open_screen(path: Path, venue: Venue) -> None:
    _need_room(venue)
    try:
        fight = starting.taken_up(path)
    except (IsPrep, InUse, Deleted, Fork) as obstacle:
        if isinstance(obstacle, IsPrep):
            prep.load(path)
        _need_terminal(obstacle)
        from firefight.app.screen.gm import start_view

        _run(lambda stack: start_view(stack, opening=path), venue)
    else:
        _need_terminal()
        _play(fight, venue)


def demo_screen(name: str, venue: Venue) -> None:
    _need_room(venue)
    prep.example(name or prep.DEFAULT_EXAMPLE)
    _need_terminal()
    _play(starting.demo(name), venue)


def watch_screen(path: Path | None) -> None:
    from firefight.app.screen.players import Watch

    fights = (listed.fight for listed in catalog.every_fight() if listed.fight)
    path = path or next((one.path for one in fights if not campaigns.is_prepared_ahead(one.encounter)), None)
    if path is None:
        raise Refusal("There is no fight to watch yet. Start one, or name its file.")
    fight = Fight.open(path, read_only=True)
    _need_terminal()
    _run(lambda stack: Watch(stack, fight))


def _play(fight: Fight, venue: Venue) -> None:
    from firefight.app.screen.gm import GmScreen

    _run(lambda stack: GmScreen(stack, fight), venue)


def _need_room(venue: Venue) -> None:
    """At the address and the port that were asked for."""
    if venue.at_once and (venue.host or venue.port):
        from firefight.app.web import addresses

        host = venue.wanted_host or (addresses.networks() or [addresses.THIS_COMPUTER])[0].ip
        addresses.listen(host, venue.port or 0, or_the_next=False).close()


def _need_terminal(otherwise: Refusal | None = None) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise otherwise or Refusal("The full screen needs a terminal. In a script, use firefight do, show or log.")


def _run(first_view: Callable[[ModeStack], View], venue: Venue | None = None) -> None:
    use_key_parser()
    app = FirefightApp(first_view, venue)
    try:
        app.run()
    finally:
        if words := app.stack.view.ended():
            print(printable(words))
    if app.return_code:
        raise Refusal("The screen stopped unexpectedly. The fight is as it was last shown.")
