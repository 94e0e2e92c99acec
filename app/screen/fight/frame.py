"""The GM's screen as a whole: the heading, where roster and log go, and the status line."""

from collections.abc import Sequence

from firefight.app.keymap import Keymap
from firefight.app.screen.rows import Row, Span, beside, clip, fit, joined, rule, spread, styled, tall, wrap
from firefight.app.screen.widgets.combatant_panels import Roster, side_style
from firefight.app.screen.widgets.log import Log
from firefight.app.screen.widgets.timeline import stops, timeline
from firefight.rules.engine.rule_set import panel_of, rules_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.timeline import upcoming
from firefight.saves.fight import Fight

_SIDE_BY_SIDE = 100
"""From this width on, the log is beside the roster and not under it."""


def heading(fight: Fight, keymap: Keymap, width: int) -> list[Row]:
    encounter = fight.encounter
    when = f"Round {encounter.round}" + f"  Phase {encounter.phase}" * bool(encounter.phase)
    parts = [
        [Span(f" {clip(encounter.name, width // 3)}", "accent bold")],
        [Span(rules_of(encounter).title, "dim")],
        [Span(when, "text bold")] * bool(encounter.round),
    ]
    state = (
        Span(" NOT SAVED ", "wound solid")
        if fight.unsaved
        else Span(" READ-ONLY ", "warning solid")
        if fight.read_only
        else Span("✓ saved ", "dim")
    )
    rows = [styled(spread(joined(parts, "   "), [state], width), "on:bar")]
    if fight.unsaved:
        remedy = f"{keymap.label('retry')} retries or saves elsewhere"
        banner = f" NOT SAVED since step {fight.saved_step}: {fight.unsaved}. {remedy}"
        rows += (
            styled(fit(row, width), "wound solid", ("key", keymap.key("retry")))
            for row in wrap([Span(banner)], width, 1)
        )
    return rows


def stage(
    fight: Fight, roster: Roster, log: Log, keymap: Keymap, size: tuple[int, int], usual_height: int, shift: int
) -> list[Row]:
    encounter, (width, height) = fight.encounter, size
    if not encounter.combatants:
        return [[], *_welcome(keymap), [], *log.rows(fight.story(), width, height - 8)]
    order = stops(encounter)
    top = (
        timeline(order, width, shift)
        if order
        else [[], [Span(f" {keymap.label('next')} rolls initiative", "dim", ("key", keymap.key("next")))]]
    )
    top += [[]] * (usual_height > 36)
    height, usual_height = height - len(top), usual_height - len(top)

    def log_pane(width: int, height: int) -> list[Row]:
        title = rule([Span("Log", "dim")], width, [Span(keymap.label("log"), "accent bold"), Span(" open", "dim")])
        return [styled(title, click=("key", keymap.key("log"))), *log.rows(fight.story(), width, height - 1)]

    if width < _SIDE_BY_SIDE:
        wanted = max(8, min(len(encounter.combatants), usual_height * 11 // 20))
        upper = min(wanted, height)
        rows = tall(roster.rows_beside_detail(encounter, width, upper), upper)
        return [*top, *rows, *(log_pane(width, height - upper) if height - upper > 1 else [])]
    right = max(39, min(72, width // 3))
    left = width - right - 1
    cards = roster.cards(encounter, left, height, usual_height)
    if cards is None:
        card = roster.detail(encounter, left, 7) if height > 12 else []
        cards = [*tall(roster.rows(encounter, left, height - len(card)), height - len(card)), *card]
    return [*top, *beside((tall(cards, height), left + 1), (log_pane(right, height), right))]


def _welcome(keymap: Keymap) -> list[Row]:
    ways = {
        "add": "pick opponents from the library",
        "edit": "make a combatant",
        "import": "read a file, or just paste stat blocks here",
    }
    rows = [
        [Span(f"   {keymap.label(name)}  ", "accent bold", ("key", keymap.key(name))), Span(text)]
        for name, text in ways.items()
    ]
    return [[Span(" Nobody is here yet.", "text bold")], [], *rows]


def alarm_rows(alarms: Sequence[str], width: int) -> list[Row]:
    shown = [*alarms[:2], *(["; ".join(alarms[2:])] if alarms[2:] else [])]
    return [styled(fit([Span(f" !! {alarm}")], width), "wound solid") for alarm in shown]


def status(encounter: Encounter, keymap: Keymap, width: int) -> Row:
    """Whose turn it is, who is next, and what is owed."""
    acting = encounter.combatant(encounter.acting)
    if acting is None:
        return [Span("Before initiative" if not encounter.round else "Nobody is acting", "dim")]
    panel = panel_of(encounter, acting)
    state = panel.states[0] if acting.down and panel.states else rules_of(encounter).next_action(encounter, acting)
    following = next(iter(upcoming(encounter)), None)
    owing = [who for who in encounter.combatants if not who.dead and (who.down or who.wounds)]
    owed = []
    for who in owing:
        owed += [f"{who.name} {save}" for save in panel_of(encounter, who).owed]
        if len(owed) > width // 16:
            break
    standing = {who.crew for who in encounter.combatants if not (who.down or who.reserve or who.ice)}
    beaten = {who.crew for who in encounter.combatants if who.down and not who.ice} - standing
    onward = Span(f", {keymap.label('fights')} for the next fight", "dim")
    return joined(
        [
            [Span(f"▶ {clip(acting.name, 24)}", "acting bold"), Span(f", {state}" * bool(state), "warning")],
            [
                Span("then ", "dim"),
                Span(clip(following.who.name, 20), side_style(following.who))
                if following
                else Span("a new round", "dim"),
            ],
            [Span("The crew is down" if True in beaten else "Every opponent is down", "good bold"), onward]
            * bool(beaten),
            [Span("saves to come: ", "dim"), Span(", ".join(owed), "warning")] * bool(owed),
        ],
        "   ",
    )
