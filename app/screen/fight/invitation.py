"""What `P` shows: the code that players scan, who has come, and the GM's say over seats and links."""

from collections.abc import Sequence

from firefight.app.screen import clipboard
from firefight.app.screen.dialogs.simple import Choice, Option
from firefight.app.screen.dock import Hint, key_label
from firefight.app.screen.fight.help import explain_players_screen
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import Mode, ModeStack
from firefight.app.screen.rows import Row, Span, beside, fit, padded, styled, width_of, window, wrap
from firefight.app.screen.widgets.qr_code import qr_code
from firefight.app.web.addresses import THIS_COMPUTER
from firefight.app.web.sharing import Sharing
from firefight.rules.engine.action import Action
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted
from firefight.themes.loader import Theme

_BESIDE_THE_CODE = 34


class _Gm:
    def __init__(self, stack: ModeStack) -> None:
        self.stack = stack
        self.met_bug = stack.met_bug

    @property
    def theme(self) -> Theme:
        return self.stack.palette.theme

    def heard(self) -> bool:
        went_on: list[bool] = []
        self.stack.host.now(lambda: went_on.extend(self.stack.attempt(mode.heard) for mode in [*self.stack.modes]))
        return all(went_on)


def start_sharing(view: FightView) -> Sharing:
    """Start sharing this fight, or keep sharing it. Sharing with another crew is stopped."""
    stack = view.stack
    view.fight.must_be_writer()
    if (sharing := stack.phones.sharing) and sharing.is_for(view.session):
        if sharing.players.session is not view.session:  # the crew came into this fight after it was opened
            sharing.players.follow(view.session)
        return sharing
    stack.phones.stop()
    stack.phones.sharing = Sharing(view.session, stack.phones.address, _Gm(stack), stack.say)
    return stack.phones.sharing


def invite(view: FightView) -> None:
    try:
        view.stack.push(Invitation(view, start_sharing(view)))
    except Refusal:
        explain_players_screen(view)
        raise


class Invitation(Mode):
    hint_rows = 2
    shown_to_players = True

    def __init__(self, view: FightView, sharing: Sharing) -> None:
        super().__init__(view.stack)
        self.view, self.sharing = view, sharing
        self.index = 0
        self._stop_key = view.keymap.key("players") or "P"

    @property
    def _names(self) -> list[str]:
        """The seats' names, after an empty name that stands for the table link."""
        return ["", *self.sharing.players.listed()]

    @property
    def _name(self) -> str:
        return self._names[self.index % len(self._names)]

    def key(self, key: str) -> None:
        sharing = self.sharing
        if key == self._stop_key:
            self.close()
            self.stack.phones.stop()
            self.stack.say("Sharing has stopped. The same links work when it starts again.", "dim")
        elif key in ("escape", "enter", "q"):
            self.close()
        elif key in ("up", "down"):
            self.index += 1 if key == "down" else -1
        elif key == "tab":
            sharing.try_next_address()
        elif key == "c":
            clipboard.copy(self.stack, sharing.seating.link(self._name))
        elif key == "f" and self._name:
            sharing.free(self._name)
            self.stack.say(f"{self._name}'s seat is free, and its old link is dead.", "dim")
            self.index = 0
        elif key == "r":
            question = "New links for everyone? Every page is shut out, and every seat is freed."
            self.stack.push(Choice(self.stack, question, Option("r", "renew them", self._renew)))
        elif key == "d":
            dice = "players" if self.view.encounter.settings.dice == "app" else "app"
            self.view.perform(Action("set", {"who": "fight", "field": "dice", "value": dice}))
        elif key == "w":
            explain_players_screen(self.view)

    def _renew(self) -> None:
        self.sharing.renew()
        self.index = 0

    def click(self, kind: str, value: str | int) -> None:
        if kind == "seat":
            self.index = int(value)

    def hints(self) -> Sequence[Hint]:
        return [
            ("escape", "to the fight"),
            ("↑↓", "seats"),
            ("f", "free the seat") if self._name else ("r", "renew links"),
            ("c", "copy"),
            ("w", "terminal"),
            (self._stop_key, "stop"),
        ]

    def draw(self, width: int, height: int) -> list[Row]:
        link = self.sharing.seating.link(self._name)
        below = padded(wrap([Span(link, "acting bold")], width - 2))
        room = height - len(below)
        code = qr_code(link, width - _BESIDE_THE_CODE, room, ascii_only=self.stack.palette.ascii_only)
        left = width_of(code[0]) + 2 if code else 0
        title = f"{self._name}'s own link" if self._name else "Scan, and tap your character"
        seats = self._seats(min(width - left - 2, 48), max(3, room // 2 - 2))
        notes = [row for note in self._notes(has_code=bool(code)) for row in wrap(note, width - left - 2)]
        words = padded([[Span(title, "accent bold")], [], *seats, [], *notes][:room])
        return [*(beside((padded(code), left), (words, width - left)) if code else words), *below]

    def _seats(self, width: int, room: int) -> list[Row]:
        names, rows = self._names, []
        for place in window(len(names), room, self.index % len(names)):
            name = names[place]
            pages = self.sharing.pages_open(name)
            if not name:
                state = Span(counted(pages, "page") if pages else "", "good")
            elif pages:
                state = Span("✓ connected", "good")
            else:
                state = Span("taken, away", "warning") if self.sharing.seating.seat(name).taken else Span("free", "dim")
            mark = Span("▸ " if name == self._name else "  ", "accent")
            row = fit(
                [*fit([mark, Span(name or "The table, or a TV", "crew" if name else "text")], width - 13), state], width
            )
            rows.append(styled(row, "on:selection" if name == self._name else "", ("seat", place)))
        return rows

    def _notes(self, *, has_code: bool) -> list[Row]:
        """The most urgent notes come first, since a small screen may cut off the last."""
        sharing, share_at, choices = self.sharing, self.stack.phones.address, self.sharing.choices()
        alone = sharing.address.adapter == THIS_COMPUTER.adapter and not share_at.public_url
        notes = {
            ("", "No room for the code here. Enlarge the window, or open the link on a TV."): not has_code,
            ("", "Only this computer can open the link."): alone and share_at.wanted_host,
            ("tab", "once you are on Wi-Fi or a hotspot: no network was found."): alone and not share_at.wanted_host,
            ("", f"Port {sharing.busy_port} was busy, so this is {sharing.seating.port}."): sharing.busy_port,
            ("", "The address is new. Show each player the code of their own seat."): sharing.has_moved,
        }
        rows = [_note(key, text, "warning") for (key, text), holds in notes.items() if holds]
        if self.view.encounter.settings.dice == "app":
            rows.append(_note("d", "lets players roll their own dice. Now the app rolls.", "text"))
        else:
            rows.append(_note("d", "has the app roll. Now players roll their own dice.", "dim"))
        if len(choices) > 1 and not share_at.public_url:
            where = f"if phones cannot reach {sharing.address.adapter}: there are {len(choices)} addresses."
            rows.append(_note("tab", where, "dim"))
        return rows


def _note(key: str, text: str, style: str) -> Row:
    return [*([Span(f"{key_label(key)} ", "accent bold", ("key", key))] if key else []), Span(text, style)]
