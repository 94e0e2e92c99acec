"""Help: the keys and commands from the keymap, and the game's tables from the data that the rules use."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby

from firefight.app.screen.dialogs.simple import Page
from firefight.app.screen.dock import Hint, key_label
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.rows import Row, Span, beside, columns, fit, width_of, wrap
from firefight.rules.engine.rule_set import Reference, rules_of
from firefight.rules.fight.effects import Effect, Item
from firefight.rules.fight.settings import Settings
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import spoken
from firefight.saves.files import command_lines

_GETTING_ABOUT = (
    ("↑↓", "Select another combatant; keys then act for them. Esc returns to whoever is up"),
    ("[ ]", "Scroll the timeline"),
    ("█ ▒", "A wound box, and a stun box"),
    ("L·M", "A letter in an empty box is the wound level that is reached there"),
    ("▸2", "Two more states than the row has room for. The card shows them"),
    ("◇ ◆", "On the meter: an event to come, and one that has fired"),
)
_TYPING = (
    "Press : and type. Shorten a name to its start, to g2 for Ganger 2, or to its letter as #C. "
    "Real dice ride along as @attack=6,3. Two actions at once are joined by &."
)


def _side_by_side(blocks: Sequence[list[Row]], width: int) -> list[Row]:
    """Lay the blocks out in two columns if they fit, or else in one."""
    flat = [row for block in blocks for row in (*block, [])]
    if max(map(width_of, flat)) > width // 2 - 1:
        return [part for row in flat for part in wrap(row, width, 17)]
    sizes = [sum(len(block) + 1 for block in blocks[:n]) for n in range(len(blocks))]
    cut = min(sizes, key=lambda size: abs(size - len(flat) / 2))
    return beside((flat[:cut], width // 2), (flat[cut:], width // 2))


def _key_row(key: str, name: str, text: str) -> Row:
    return [*fit([Span(key, "accent bold")], 6), *fit([Span(name)], 11), Span(text, "dim")]


def _keys(view: FightView, width: int) -> list[Row]:
    """Commands that have no key are left to the next tab."""
    keyed = (entry for entry in view.keymap.entries.values() if entry.key)
    blocks = [
        [[Span(section.title, "text bold")], *(_key_row(key_label(e.key), e.name, e.help) for e in entries)]
        for section, entries in groupby(keyed, lambda entry: entry.section)
    ]
    about = [
        row
        for key, text in _GETTING_ABOUT
        for row in wrap([*fit([Span(key, "accent bold")], 6), Span(text, "dim")], width, 6)
    ]
    return [*_side_by_side(blocks, width), *about]


def _commands(view: FightView, width: int) -> list[Row]:
    rows = [*wrap([Span(_TYPING)], width), []]
    for entry in view.keymap.entries.values():
        if entry.usage:
            rows += wrap([Span(entry.name, "accent bold"), Span(entry.usage.removeprefix(entry.name))], width, 4)
            rows += wrap([Span(f"    {entry.help}", "dim")], width, 4)
    return rows


def _rolled_on(settings: Settings) -> Iterator[Reference]:
    for place, table in settings.every_table().items():
        rows = ([row.on, str(row)] for row in table.rows)
        yield Reference(spoken(place.removeprefix("tables, ")).capitalize(), [[table.dice, "Gives"], *rows])


def _rules(view: FightView, width: int) -> list[Row]:
    settings = view.encounter.settings
    tables = [*rules_of(view.encounter).reference(settings), *_rolled_on(settings)]
    rows = _side_by_side([[[Span(one.title, "text bold")], *columns(one.rows)] for one in tables], width)
    if own := [wrap([Span(f"{name}  ", "accent"), Span(text)], width, 4) for name, text in settings.differences()]:
        rows = [[Span("Your house rules", "text bold")], *chain(*own), [], *rows]
    for kind, title in ((Effect, "Conditions"), (Item, "Items")):
        rows.append([Span(title, "text bold")])
        for entry in view.session.library(kind.SHELF).values():
            with suppress(Refusal):
                effect = read(kind, entry)
                rows += wrap([*fit([Span(str(effect))], 24), Span(effect.numbers(), "dim")], width, 24)
        rows.append([])
    return rows


class Help(Page):
    TABS = (("Keys", _keys), ("Commands", _commands), ("Rules at hand", _rules))

    def __init__(self, view: FightView) -> None:
        super().__init__(view.stack, "Help: Keys", lambda width: self.TABS[self.tab][1](view, width))
        self.tab = 0

    def key(self, key: str) -> None:
        tabs = {"tab": self.tab + 1, "right": self.tab + 1, "left": self.tab - 1, "1": 0, "2": 1, "3": 2}
        if key in tabs:
            self.tab, self.top = tabs[key] % len(self.TABS), 0
            self.title = f"Help: {self.TABS[self.tab][0]}"
        else:
            super().key(key)

    def hints(self) -> Sequence[Hint]:
        return [*((str(n), title.lower()) for n, (title, _) in enumerate(self.TABS, 1)), *super().hints()]


def show_help(view: FightView) -> None:
    view.stack.push(Help(view))


def explain_players_screen(view: FightView) -> None:
    reveal, hide = (view.keymap.label(name) for name in ("reveal", "hide"))
    paragraphs = (
        Span("In a second terminal, on any screen that the players can see, run:"),
        Span(f"{command_lines.program()} watch {command_lines.word(view.fight.path)}", "acting bold"),
        Span("It shows the timeline, the crew's own boxes, opponents only in words, and a log for players."),
        Span(f"{reveal} reveals a combatant, a tally or an event, and {hide} hides one. :announce writes there."),
    )

    def content(width: int) -> list[Row]:
        return [row for paragraph in paragraphs for row in ([], *wrap([paragraph], width))]

    view.stack.push(Page(view.stack, "The players' screen", content))
