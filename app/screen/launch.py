"""Opening the screen. What can be refused in plain text is refused before the terminal is taken over."""

import sys
from collections.abc import Callable
from pathlib import Path

from firefight.app.screen.gm import GmScreen, start_view
from firefight.app.screen.keyboard import use_key_parser
from firefight.app.screen.modes import ModeStack, View
from firefight.app.screen.textual_app import FirefightApp
from firefight.app.session import starting
from firefight.app.web.share_address import ShareAddress
from firefight.rules.schema.errors import Refusal, printable
from firefight.saves.campaigns import campaigns, catalog
from firefight.saves.campaigns.chain import Fork
from firefight.saves.files.lock import InUse
from firefight.saves.prep import prep_files
from firefight.saves.store.fight import Fight
from firefight.saves.store.opening import Deleted, IsPrep


def start_screen(share_at: ShareAddress) -> None:

    _need_free_port(share_at)
    _need_terminal()
    _run(start_view, share_at)


def open_screen(path: Path, share_at: ShareAddress) -> None:
    _need_free_port(share_at)
    try:
        fight = starting.taken_up(path)
    except (IsPrep, InUse, Deleted, Fork) as obstacle:
        if isinstance(obstacle, IsPrep):
            prep_files.load(path)
        _need_terminal(obstacle)

        _run(lambda stack: start_view(stack, opening=path), share_at)
    else:
        _need_terminal()
        _play(fight, share_at)


def demo_screen(name: str, share_at: ShareAddress) -> None:
    _need_free_port(share_at)
    prep_files.example(name or prep_files.DEFAULT_EXAMPLE)
    _need_terminal()
    _play(starting.demo(name), share_at)


def watch_screen(path: Path | None) -> None:
    from firefight.app.screen.players import Watch

    fights = (listed.fight for listed in catalog.every_fight() if listed.fight)
    path = path or next((one.path for one in fights if not campaigns.is_prepared_ahead(one.encounter)), None)
    if path is None:
        raise Refusal("There is no fight to watch yet. Start one, or name its file.")
    fight = Fight.open(path, read_only=True)
    _need_terminal()
    _run(lambda stack: Watch(stack, fight))


def _play(fight: Fight, share_at: ShareAddress) -> None:

    _run(lambda stack: GmScreen(stack, fight), share_at)


def _need_free_port(share_at: ShareAddress) -> None:
    """Refuse at once if the requested address and port cannot be listened on."""
    if share_at.at_once and (share_at.host or share_at.port):
        from firefight.app.web import addresses

        host = share_at.wanted_host or (addresses.networks() or [addresses.THIS_COMPUTER])[0].ip
        addresses.listen(host, share_at.port or 0, or_the_next=False).close()


def _need_terminal(otherwise: Refusal | None = None) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise otherwise or Refusal("The full screen needs a terminal. In a script, use firefight do, show or log.")


def _run(first_view: Callable[[ModeStack], View], share_at: ShareAddress | None = None) -> None:
    use_key_parser()
    app = FirefightApp(first_view, share_at)
    try:
        app.run()
    finally:
        if words := app.stack.view.ended():
            print(printable(words))
    if app.return_code:
        raise Refusal("The screen stopped unexpectedly. The fight is as it was last shown.")
