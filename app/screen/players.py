"""The players' screen. It draws only from the players' view, and never writes."""

from collections.abc import Sequence
from contextlib import suppress

from firefight.app.screen.dock import Hint
from firefight.app.screen.modes import ModeStack, View
from firefight.app.screen.rows import Row, Span, beside, cells, fit, flow, joined, padded, rule, spread, styled, wrap
from firefight.app.screen.widgets.boxes import PAIR_WIDTH, tracks_row
from firefight.app.screen.widgets.lettering import lettering
from firefight.app.screen.widgets.timeline import Stop, timeline
from firefight.rules.players.view import CrewMember, PlayersView, players_view, site_lines, with_someone_up
from firefight.rules.schema.errors import Refusal
from firefight.saves.campaigns import campaigns, catalog
from firefight.saves.store.fight import Fight

_STATES = {"unhurt": "text", "standing": "text", "hurt": "stun bold", "down": "wound bold"}
_POLLS_BETWEEN_LOOKS = 5


class Watch(View):
    poll_seconds = 0.1

    def __init__(self, stack: ModeStack, fight: Fight) -> None:
        super().__init__(stack)
        self.fight = fight
        self._awaits_the_crew = campaigns.awaits_the_crew(fight.encounter)
        self._latest, self._polls = catalog.latest(), 0

    def _follow_the_crew(self) -> bool:
        """Switch to the fight that the GM has just opened, if it is this crew's."""
        if (latest := catalog.latest()) is None or latest == self._latest:
            return False
        with suppress(Refusal):
            sequel = Fight.open(latest, read_only=True)
            if campaigns.is_sequel(self.fight.encounter, sequel.encounter):
                self._latest = latest
                self.fight = sequel
                return True
        return False

    def poll(self) -> bool:
        self._polls += 1
        changed = (not self._polls % _POLLS_BETWEEN_LOOKS and self._follow_the_crew()) or self.fight.look_again()
        if changed:
            self._awaits_the_crew = campaigns.awaits_the_crew(self.fight.encounter)
        self.fight.notices.clear()  # they could name a secret
        return changed

    def key(self, key: str) -> None:
        if key == "q":
            self.quit()

    def hints(self) -> Sequence[Hint]:
        return (("q", "quit"),)

    def draw(self, width: int, height: int) -> list[Row]:
        if self._awaits_the_crew:
            return [[], [Span(" Waiting for the GM to begin a fight.", "dim")]]
        news = self.fight.players_log(max(1, height))
        view = with_someone_up(players_view(self.fight.encounter))
        return players_screen(view, news, width, height, big=not self.stack.palette.ascii_only)


def players_screen(view: PlayersView, news: Sequence[str], width: int, height: int, *, big: bool) -> list[Row]:
    when = [Span(f"Round {view.round} ", "text bold")] if view.round else []
    rows = [styled(spread([Span(f" {view.name}", "accent bold")], when, width), "on:bar")]
    if view.acting and big:
        sizes = (
            lettering(view.acting, "acting", width - 2, scale=scale) for scale in (2, 1) if height >= 16 * scale + 4
        )
        rows += padded([*([[]] if height > 26 else []), *next(filter(None, sizes), [])])
    up = [Span(f" ▶ {view.acting} is up ", "acting solid")] if view.acting else []
    rows.append(
        [Span(" "), *joined([up, [Span("next: ", "dim"), Span(view.next, "text bold")] if view.next else []], "   ")]
    )
    stops = [Stop(t.phase, t.name, t.state, "crew" if t.crew else "opponent") for t in view.timeline]
    rows += [*([[]] if height > 26 else []), *timeline(stops, width)] if stops else []

    left = width if width < 120 else width * 3 // 5
    names = min(20, max((cells(member.name) for member in view.crew), default=0)) + 2
    people = [rule([Span("Crew", "crew bold")], left)]
    boxes = max(PAIR_WIDTH, left - names - 3 - max([21, *(cells(_state(member)) for member in view.crew)]))
    for member in view.crew:
        people += _member(member, names, boxes, left, roomy=height - len(rows) > 3 * len(view.crew) + 10)
    opponents = (
        [Span(f"{one.name} ", "opponent"), Span(one.state, _STATES.get(one.state, "dim"))] for one in view.opponents
    )
    people += [rule([Span("Opponents", "opponent bold")], left), *padded(flow(opponents, left - 2, "    "))]
    for system in view.systems:
        said = [*([f"tally {system.tally}"] if system.tally is not None else []), *system.events[-1:]]
        people.append([Span(f" {system.name}  ", "tally bold"), Span("  ".join(said))])

    people += (row for line in site_lines(view) for row in padded(wrap([Span(line, "dim")], left - 2, 2)))

    def story(width: int, room: int) -> list[Row]:
        lines = [
            row
            for text in news
            for row in wrap([Span(text, "accent" if text.startswith("Round ") else "text")], width - 2, 2)
        ]
        return [rule([Span("Story", "dim")], width), *padded(lines[-(room - 1) :])] if room > 1 else []

    if left == width:
        return [*rows, *people, *story(width, height - len(rows) - len(people))]
    return [*rows, *beside((people, left + 1), (story(width - left - 1, height - len(rows)), width - left - 1))]


def _state(member: CrewMember) -> str:
    return ", ".join(filter(None, (member.panel.level, "DYING" if member.panel.dying else "", *member.with_times)))


def _member(member: CrewMember, names: int, boxes: int, width: int, *, roomy: bool) -> list[Row]:
    panel = member.panel
    row = [
        *fit([Span(f" {member.name}", "dim" if member.dead else "crew bold")], names + 1),
        *tracks_row(panel.tracks, boxes),
        Span(f"  {_state(member)}", "warning bold"),
    ]
    facts = [Span(" " * (names + 1) + "   ".join(filter(None, (panel.penalty, *panel.facts[:2]))), "dim")]
    return [*wrap(row, width, names + 1), *([*wrap(facts, width, names + 1), []] if roomy else [])]
