"""The start screen: resume, start anew, bring a crew along, or try an example."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import NamedTuple

from firefight.app.screen.dialogs.files import browse
from firefight.app.screen.dialogs.simple import Choice, Option
from firefight.app.screen.dialogs.themes import pick_theme
from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import PAGES, ModeStack, View
from firefight.app.screen.prep.downtime import Downtime
from firefight.app.screen.prep.opening import Opener, date
from firefight.app.screen.rows import Row, Span, fit, padded, rule, scrolled, styled
from firefight.app.screen.widgets.lettering import lettering
from firefight.app.session import starting
from firefight.rules.engine.rule_set import rule_set_named, rule_set_names, rules_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.words import key as key_of
from firefight.saves.campaigns import campaigns, catalog, chain
from firefight.saves.campaigns.chain import Fork
from firefight.saves.campaigns.crews import Passage, with_crew
from firefight.saves.files.reading import read_shipped
from firefight.saves.prep import prep_files
from firefight.saves.store.fight import Fight

_RECENT = 40
"""Past this many, fights outside a campaign are not read until they are asked for."""
_OLDER = ("older", "")


class StartRow(NamedTuple):
    section: str
    name: str
    game: str
    then: Callable[[], object]
    round: str = ""
    date: str = ""
    crew: str = ""
    fight: Fight | None = None
    is_prep: bool = False


class Start(View):
    def __init__(
        self, stack: ModeStack, view_of: Callable[[ModeStack, Fight], FightView], opening: Path | None = None
    ) -> None:
        super().__init__(stack)
        self.opener = Opener(stack, view_of)
        self.index = 0
        self._opening = opening
        self._listed_at = cache(catalog.listed_at)
        self._unfolded: set[tuple[str, str]] = set()

    @cached_property
    def ways(self) -> list[StartRow]:
        """Listing reads every fight, which a file that opens at once has no need of."""
        examples = (self._example(name, path) for name, path in prep_files.examples().items())
        return [*self._fights(), *map(self._new, rule_set_names()), *examples]

    def _fights(self) -> Iterator[StartRow]:
        """Only the newest of a campaign is listed, or of fights with one name, until the rest are asked for."""
        files = catalog.files()
        recent = len(files) if _OLDER in self._unfolded else _RECENT
        paths = [path for n, path in enumerate(files) if n < recent or catalog.may_have(path, "campaign")]
        sections: dict[str, dict[str, list[StartRow]]] = {}
        found = [self._listed_at(path, files[path]) for path in paths]
        found += (one for one in catalog.prep_in(Path()) if one.path not in files)
        fights = [one.fight for one in found if one.fight]
        for listed in (one for one in found if not (one.prep and catalog.was_started(one.path, fights))):
            way, encounter = self._resume(listed), listed.fight.encounter if listed.fight else listed.prep
            in_a_campaign = encounter and encounter.campaign
            runs = sections.setdefault(key_of(way.section), {})
            runs.setdefault("" if in_a_campaign else f"{way.name} {way.game} {way.crew}", []).append(way)
        for section, runs in sections.items():
            for name, ways in runs.items():
                newest = ways[:1] if name else _ends_of_the_campaign(ways)
                earlier, title = [way for way in ways if way not in newest], newest[0].section
                shown = [*newest, *earlier] if (section, name) in self._unfolded else newest
                yield from (_told_apart(way, shown)._replace(section=title) for way in shown)
                if len(shown) < len(ways):
                    yield StartRow(title, f"▸ {len(earlier)} earlier", "", partial(self._unfold, section, name))
        if older := len(files) - len(paths):
            yield StartRow("Older fights", f"▸ {older} more", "", partial(self._unfold, *_OLDER))

    def _unfold(self, section: str, name: str) -> None:
        self._unfolded.add((section, name))
        del self.ways

    def begin(self) -> None:
        if self._opening:
            self.opener.open(self._opening)

    def _resume(self, listed: catalog.Listed) -> StartRow:
        then = partial(self.opener.open, listed.path)
        if prep := listed.prep:
            section = f"Campaign: {prep.campaign}" if prep.campaign else "Prepared"
            return StartRow(section, prep.name, rules_of(prep).title, then, "prepared", is_prep=True)
        if listed.fight is None:
            state = "deleted, restorable" if listed.deleted else "cannot be read"
            return StartRow("Resume", printable(listed.path.name), state, then, date=date(listed.changed))
        fight = listed.fight.encounter
        crew = ", ".join(who.name for who in fight.combatants if who.crew)
        game, is_prep = rules_of(fight).title, campaigns.is_prepared_ahead(fight) and not fight.round
        section = f"Campaign: {fight.campaign}" if fight.campaign else "Resume"
        return StartRow(
            section,
            fight.name,
            game,
            then,
            "prepared" if is_prep else f"round {fight.round}",
            date(listed.changed),
            crew,
            listed.fight,
            is_prep,
        )

    def _new(self, rules: str) -> StartRow:
        def then() -> None:
            self.opener.play(starting.from_prepared(starting.empty_fight(rules)))

        return StartRow("New", "An empty fight", rule_set_named(rules).title, then)

    def _example(self, name: str, path: Path) -> StartRow:
        document = read_shipped(path)
        game = rule_set_named(document["rules"]).title
        return StartRow("Examples", document["name"], game, lambda: self.opener.play(starting.demo(name)))

    def key(self, key: str) -> None:
        moves = {"up": -1, "down": 1, "tab": 1, "shift+tab": -1}
        sections = {"n": "New", "e": "Examples"}
        if key in moves:
            self.index = (self.index + moves[key]) % len(self.ways)
        elif key in PAGES:
            self.index = max(0, min(self.index + PAGES[key], len(self.ways) - 1))
        elif key in sections:
            places = [n for n, way in enumerate(self.ways) if way.section == sections[key]]
            self.index = next((n for n in places if n > self.index), places[0])
        elif key == "enter":
            self.ways[self.index].then()
        elif key == "c":
            self._bring_crew(self.ways[self.index].fight)
        elif key == "b":
            browse(self.stack, self.opener.open, (".toml",))
        elif key == "T":
            pick_theme(self.stack)
        elif key == "q":
            self.quit()

    def _bring_crew(self, picked: Fight | None) -> None:
        """In a campaign the crew comes from its newest fight, unless the GM means to go back to an older one."""
        if picked is None:
            raise Refusal("A crew comes from an earlier fight. Move to one, then press c.")
        encounter = picked.encounter
        fights = campaigns.fights_of(encounter.campaign)
        ends, is_prep = chain.ends_of(fights), campaigns.is_prepared_ahead(encounter)

        def go_on_from(earlier: Fight | None) -> None:
            earlier = earlier or picked
            # This refuses a fight with no living crew.
            with_crew(starting.empty_fight(earlier.encounter.rules), earlier.encounter, Passage())
            self.stack.push(Downtime(self.opener, earlier, picked.path if is_prep and ends else None))

        from_the_newest = partial(self.opener.with_the_newest, encounter.campaign, go_on_from)
        if not ends:
            go_on_from(picked)
        elif is_prep or chain.is_waiting(picked, fights) or [end.path for end in ends] == [picked.path]:
            from_the_newest()
        elif any(end.path == picked.path for end in ends):
            self.opener.ask_which(Fork(sorted(ends, key=lambda end: end.path != picked.path)), go_on_from)
        else:
            question = f'The crew has played on since "{encounter.name}".'
            back = Option("b", "go back to this fight's crew", partial(go_on_from, picked))
            self.stack.push(
                Choice(self.stack, question, Option("enter", "take them as they are now", from_the_newest), back)
            )

    def click(self, kind: str, value: str | int) -> None:
        if kind == "way":
            self.index = int(value)
            self.key("enter")

    def hints(self) -> Sequence[Hint]:
        fight = self.ways[self.index].fight
        crew = [("c", _next_step_for(fight.encounter))] if fight else []
        return [
            ("enter", "open"),
            *crew,
            ("n", "new"),
            ("e", "examples"),
            ("b", "browse"),
            ("q", "quit"),
            ("T", "theme"),
        ]

    def draw(self, width: int, height: int) -> list[Row]:
        title = [Span("Firefight", "accent bold"), Span("  a combat tracker for the game master", "dim")]
        logo = lettering("Firefight", "accent", width - 2, scale=2 if height > 36 else 1)
        top = padded([[], *([] if self.stack.palette.ascii_only else logo), title])
        rows: list[Row] = []
        focus = 0
        for n, way in enumerate(self.ways):
            if not n or way.section != self.ways[n - 1].section:
                rows += [[], rule([Span(way.section, "text bold")], width - 1)]
            focus = len(rows) if n == self.index else focus
            rows.append(styled(_draw_row(way, width - 1, picked=n == self.index), click=("way", n)))
        return [*top, *scrolled(rows, width, height - len(top), focus)]


def _draw_row(way: StartRow, width: int, *, picked: bool) -> Row:
    roomy = width >= 100
    row = [
        Span(" ▶ " if picked else "   ", "acting"),
        *fit([Span(way.name, "text bold")], 28 if roomy else 18),
        *fit([Span(f" {way.game}", "dim")], 20),
        *fit([Span(way.round, "dim")], 9),
        Span(f"{way.date if roomy else way.date.partition(' ')[0]} ", "dim"),
        Span(way.crew, "crew"),
    ]
    return styled(fit(row, width), "on:selection" if picked else "")


def _told_apart(way: StartRow, ways: Sequence[StartRow]) -> StartRow:
    """Fights with one title go by the names of their files."""
    has_a_twin = any(other.name == way.name and other.fight for other in ways if other is not way)
    return way._replace(name=printable(way.fight.path.stem)) if way.fight and has_a_twin else way


def _ends_of_the_campaign(ways: Sequence[StartRow]) -> list[StartRow]:
    """Return the fights that the crew last played, preceded by any started for them since, and then its prep."""
    fights = [way.fight for way in ways if way.fight]
    ends = chain.ends_of(fights)
    last = {end.origin.fight_id for end in ends}
    started = [one for one in fights if last & {*chain.follows(one)[-1:]} and one not in ends]
    played = [way for fight in (*started, *ends) for way in ways if way.fight is fight]
    return [*played, *(way for way in ways if way.is_prep and way not in played)] or [ways[0]]


def _next_step_for(encounter: Encounter) -> str:
    if campaigns.is_prepared_ahead(encounter):
        return "bring the crew in"
    return "its next fight" if encounter.campaign else "new fight, same crew"
