"""One combatant, drawn as a card or as a row or two."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from firefight.app.screen.rows import Row, Span, boxed, clip, clipped, fit, flow, joined, styled, tall, width_of, wrap
from firefight.app.screen.widgets.boxes import PAIR_WIDTH, in_figures, tracks_row, whole_tracks
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.panel import Panel

_BRIEFLY = {"unconscious": "out", "surrendered": "gave up"}

_MONITOR = 10
"""A lone track of so many boxes lines up with the pairs around it."""


class Look(NamedTuple):
    """All that a combatant's drawing depends on, besides the combatant."""

    width: int
    acting: bool = False
    selected: bool = False
    marked: bool = False
    lines: int = 0
    """The height of a card's body. 0 draws a row instead."""
    spare: int = 0
    """How many more rows a row may run on to."""
    system: str = ""
    """The name of the system that they are in."""


def side_style(who: Combatant) -> str:
    return "dim" if who.out else "crew" if who.crew else "tally" if who.ice else "opponent"


def title_of(who: Combatant, style: str) -> Row:
    return [Span(who.letter, "accent bold"), Span(f" {who.name}", style)]


def _short_title(who: Combatant, style: str, width: int) -> Row:
    """A remark in brackets goes first. A mook keeps their number, which is all that tells them apart."""
    letter, name = title = title_of(who, style)
    if width_of(title) > width:
        name = Span(re.sub(r"(?<=\S) \(.*\)(?=(?: \d+)?$)", "", name.text), style)
    words, _, number = name.text.rpartition(" ")
    room = width - len(letter.text) - len(number) - 1
    if number.isdecimal() and room > 2:
        name = Span(f"{clip(words, room)} {number}", style)
    return fit([letter, name], width)


def _status(who: Combatant, panel: Panel, *, brief: bool) -> Row:
    if who.down:
        grave = "dying" if panel.dying else panel.states[0]
        style = "dim bold" if who.dead or who.left else "wound solid" if panel.dying else "stun bold"
        level = [Span(f"{panel.level} ", "wound")] if panel.level and not brief and not who.dead else []
        return [
            *level,
            Span(_BRIEFLY.get(grave, grave).upper() if brief else grave.upper(), style),
        ]
    if who.reserve or (brief and who.hidden and not panel.level):
        return [Span("reserve" if who.reserve else "hidden", "dim")]
    dying = [Span("DYING", "wound solid")] if panel.dying else []
    text = panel.level if brief else ", ".join(filter(None, (panel.level, panel.penalty)))
    return dying if dying and brief else joined([[Span(text, "wound")] if text else [], dying], " ")


def _tags(who: Combatant, panel: Panel, look: Look) -> list[Row]:
    """Saves owed, conditions with their rounds left, and the like. The gravest come first."""
    states = panel.states[1:] if who.down and not panel.dying else panel.states
    tags = (
        *((state, "warning") for state in states),
        *((condition.label(brief=not look.lines), "stun") for condition in who.conditions),
        (f"owes {', '.join(panel.owed)}" if panel.owed else "", "warning"),
        ("holding" if who.turn("held") else "", "accent"),
        *((clock, "accent") for clock in panel.clocks),
        (panel.cover, "good"),
        ("hidden" if who.hidden else "", "dim"),
        (f"in {look.system}" if look.system and not who.dead else "", "tally"),
    )
    return [[Span(text, style)] for text, style in tags if text]


def _counted_off(parts: Sequence[Row], width: int, rows: int, must: int) -> list[Row]:
    """Whole parts on so many rows. If any of the first `must` are cut, a count of them ends the last row."""
    for kept in range(len(parts), -1, -1):
        cut = [[Span(f"▸{must - kept}", "accent bold")]] if kept < must else []
        flowed = flow([*parts[:kept], *cut], width)
        if len(flowed) <= rows and all(width_of(row) <= width for row in flowed):
            return flowed
    return []


def card_of(who: Combatant, panel: Panel, look: Look) -> list[Row]:
    title = title_of(who, f"{side_style(who)} bold")
    if look.acting:
        title = [Span(f"▶ {who.letter} {who.name} ", "acting solid")]
    elif look.marked:
        title = [Span(f"◆ {who.letter} {who.name} ", "warning solid")]
    status = _status(who, panel, brief=False)
    is_brief = width_of(title) + width_of(status) > look.width - 7
    tags = _tags(who, panel, look)
    if panel.penalty and not who.dead and (is_brief or who.down or who.reserve):  # the corner does not show it
        tags.append([Span(panel.penalty, "wound")])
    body, foot = (_spelled_out if look.lines > 4 else _in_brief)(who, panel, tags, look.width - 4, look.lines)
    style = "warning" if look.marked else "acting" if look.acting else "accent" if look.selected else "faint"
    corner = _status(who, panel, brief=True) if is_brief else status
    return boxed(tall(body, look.lines), look.width, title, corner, foot, style, heavy=look.selected or look.marked)


def _facts(who: Combatant, panel: Panel) -> list[Row]:
    return [[Span(fact, "dim" if who.out or n > 1 else "text")] for n, fact in enumerate(panel.facts)]


def _along_the_foot(tags: Sequence[Row], width: int) -> Row:
    foot = joined(tags, ", ")
    return foot if width_of(foot) <= width else next(iter(_counted_off(tags, width, 1, len(tags))), foot)


def _in_brief(who: Combatant, panel: Panel, tags: Sequence[Row], width: int, lines: int) -> tuple[list[Row], Row]:
    """The body and the foot of a card among others."""
    body = [tracks_row(panel.tracks, width), *_facts(who, panel)]
    with_saves = joined([body[-1], *([Span(save, "dim")] for save in panel.saves)])
    if width_of(with_saves) <= width:
        body[-1] = with_saves
    if lines == 4:
        body[1:2] = wrap(body[1], width, 3)[:2]
    # The fact that does not fit goes along the foot.
    return body, _along_the_foot(tags, width) or (body[-1] if len(body) > lines else [])


def _spelled_out(who: Combatant, panel: Panel, tags: Sequence[Row], width: int, lines: int) -> tuple[list[Row], Row]:
    """The body and the foot of the detail card. Facts share rows only when there are too few for one each."""
    boxes, facts = whole_tracks(panel.tracks, width), _facts(who, panel)
    saves, kit = ([[Span(text, "dim")] for text in texts] for texts in (panel.saves, panel.kit))
    states = wrap(joined(tags, ", "), width) if tags else []
    rest = [*flow([*saves, *kit], width), *(wrap([Span(who.notes, "dim")], width) if who.notes else [])]
    if len(boxes) + len(facts) + len(states) + len(rest) > lines:
        facts = flow(facts, width, "   ")
    body = [*boxes, *(row for fact in facts for row in wrap(fact, width, 2))]
    if len(body) + len(states) + bool(saves) > lines:
        return [*body, *rest], _along_the_foot(tags, width)
    return [*body, *states, *rest], []


def _whole_tags(tags: Sequence[Row], room: int) -> int:
    """How many of the tags fit in a row, beside the count of the others."""
    widths = (width_of(joined(tags[:n])) + (n < len(tags)) * len("  ▸1") for n in range(1, len(tags) + 1))
    return max((n for n, width in enumerate(widths, 1) if width <= room), default=0)


def _track_width(panel: Panel, room: int) -> int:
    if len(panel.tracks) > 1 or (panel.tracks[0].size == _MONITOR and panel.tracks[0].breaks):
        return PAIR_WIDTH
    return max(9, min(29, (room - 12) // 15 * 5 - 1))


def rows_of(who: Combatant, panel: Panel, look: Look) -> list[Row]:
    """Name, boxes and state, and then as much of the rest as fits."""
    mark = Span("▶", "acting bold") if look.acting else Span("◆", "warning") if look.marked else Span(" ")
    name_width = max(12, min(16, look.width // 6 + 1))
    track_width = _track_width(panel, look.width - name_width)
    name = _short_title(who, "dim" if who.reserve else side_style(who) + (" bold" if look.acting else ""), name_width)
    boxes = fit(tracks_row(panel.tracks, track_width), track_width)
    room = look.width - name_width - track_width - 3
    status = _status(who, panel, brief=room < 30)
    others = _tags(who, panel, look)
    if others and room < 16 and not (who.down or who.reserve or panel.dying or look.spare):
        status = []  # the boxes show the level already
    tags = [tag for tag in (status, *others) if tag]
    tags = [tag for n, tag in enumerate(tags) if tag not in tags[:n]]
    if tags and not look.spare and (whole := _whole_tags(tags, room)) < len(tags):
        # Empty boxes give way to any state, and marked ones to the gravest.
        count = in_figures(panel.tracks)
        gained = track_width - width_of(count) - 1
        if not (whole and (who.wounds or who.stun)) and _whole_tags(tags, room + gained) >= whole + bool(whole):
            boxes, room = [*count, Span(" ")], room + gained
    start = [mark, *name, Span(" "), *boxes, Span(" ")]
    facts = [] if who.sidelined else [[Span(fact, "dim")] for fact in (*panel.facts[:2], *panel.kit)]
    parts = [*tags, *facts]
    if look.spare:
        first = next((n for n in range(len(parts), 0, -1) if width_of(joined(parts[:n])) <= room), 0)
        more = _counted_off(parts[first:], look.width - 3, look.spare, len(tags) - first)
        rows = [[*start, *joined(parts[:first])], *([Span("   "), *row] for row in more)]
    else:
        beside = next(iter(_counted_off(parts, room, 1, len(tags))), [])
        if tags and beside[:1] != tags[0][:1]:  # better a part of the gravest than a bare count
            count = [Span(f"▸{len(tags) - 1}", "accent bold")] if len(tags) > 1 else []
            beside = [*clipped(tags[0], room - width_of(count)), *count]
        rows = [[*start, *beside]]
    return [styled(fit(row, look.width), "on:selection" if look.marked or look.selected else "") for row in rows]
