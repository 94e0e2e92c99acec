"""What frames the GM's screen: the heading, the status line, and the welcome to an empty fight."""

from firefight.app.screen.rows import Row, Span, cells, clip, fit, joined, spread, styled, width_of, wrap
from firefight.app.screen.widgets.cards import side_style
from firefight.app.session.keymap import Keymap
from firefight.rules.engine.rule_set import panel_of, rules_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.roster import is_over, is_won, names
from firefight.rules.fight.timeline import up_next
from firefight.saves.store.fight import Fight


def heading(fight: Fight, keymap: Keymap, width: int, phones: str) -> list[Row]:
    encounter = fight.encounter
    when = f"Round {encounter.round}"
    if encounter.phase:
        when += f"  {rules_of(encounter).moment.capitalize()} {encounter.phase}"
    parts = [
        [Span(f" {clip(encounter.name, width // 3)}", "accent bold")],
        [Span(rules_of(encounter).title, "dim")] if width >= 100 or not phones else [],
        [Span(when, "text bold")] if encounter.round else [],
    ]
    state = (
        Span(" NOT SAVED ", "wound solid")
        if fight.unsaved
        else Span(" READ-ONLY ", "warning solid")
        if fight.read_only
        else Span("✓ saved ", "dim")
    )
    shared = [Span(f"{phones}   ", "crew", ("key", keymap.key("players")))] if phones else []
    rows = [styled(spread(joined(parts, "   "), [*shared, state], width), "on:bar")]
    if fight.unsaved:
        remedy = f"{keymap.label('retry')} retries or saves elsewhere"
        banner = f" NOT SAVED since step {fight.saved_step}: {fight.unsaved}. {remedy}"
        rows += (
            styled(fit(row, width), "wound solid", ("key", keymap.key("retry")))
            for row in wrap([Span(banner)], width, 1)
        )
    return rows


def welcome(keymap: Keymap) -> list[Row]:
    ways = {
        "edit": "make the players' characters, one at a time",
        "add": "pick opponents from the library",
        "import": "read a file, or just paste stat blocks here",
    }
    rows = [
        [Span(f"   {keymap.label(name)}  ", "accent bold", ("key", keymap.key(name))), Span(text)]
        for name, text in ways.items()
    ]
    then = f" Then {keymap.label('next')} rolls initiative, and {keymap.label('attack')} attacks."
    return [[Span(" Nobody is here yet.", "text bold")], [], *rows, [], [Span(then, "dim")]]


def _next_steps(encounter: Encounter, keymap: Keymap) -> str:
    """What leads on to the first round."""
    steps = {"edit": "new character", "add": "add opponents"}
    if len({who.side for who in encounter.combatants}) > 1:
        steps["next"] = "roll initiative"
    return "   ".join(f"{keymap.label(name)} {text}" for name, text in steps.items())


def status(encounter: Encounter, keymap: Keymap, width: int) -> Row:
    """Whose turn it is, who is next, and what is owed."""
    acting = encounter.combatant(encounter.acting)
    if acting is None and not encounter.round:
        return [Span("Before initiative   ", "dim"), Span(_next_steps(encounter, keymap))]
    if acting is None:
        return [Span("Nobody is acting", "dim")]
    states = panel_of(encounter, acting).states if acting.down else ()
    state = states[0] if states else rules_of(encounter).next_action(encounter, acting)
    following = up_next(encounter)
    state = f"{barred.name}: cannot act" if (barred := acting.barred_from("act")) else state
    now = [Span(f"▶ {clip(acting.name, 24)}", "acting bold"), Span(f", {state}" if state else "", "warning")]
    then = Span(clip(following.who.name, 20), side_style(following.who)) if following else Span("a new round", "dim")
    ending = _ending(encounter, keymap)
    # The timeline shows who is next too, so on a narrow screen that gives way to the fight's end.
    start = joined([now, [] if ending and width < 100 else [Span("then ", "dim"), then], ending], "   ")
    return joined([start, _saves_to_come(encounter, width - width_of(start) - 4)], "   ")


def _saves_to_come(encounter: Encounter, room: int) -> Row:
    """This round's saves, or else the next's, as many as fit whole. Once it is over, only the crew's matter."""
    everyone = (who for who in encounter.combatants if not who.dead and (who.down or who.badly_hurt))
    is_done = is_over(encounter)
    owing = [who for who in everyone if who.crew or not is_done]
    soon = [*filter(rules_of(encounter).owes_this_round, owing)]
    label, owed = Span("this round: " if soon else "next round: ", "dim"), list[str]()
    for save in (f"{who.name} {save}" for who in soon or owing for save in panel_of(encounter, who).owed):
        if cells(label.text + ", ".join([*owed, save])) + 2 > room:
            return [label, Span(f"{', '.join(owed)} …" if owed else "saves", "warning")]
        owed.append(save)
    return [label, Span(", ".join(owed), "warning")] if owed else []


def _ending(encounter: Encounter, keymap: Keymap) -> Row:
    """Once a side has nobody standing, say that it is beaten, or who may still fight for it."""
    crew = [who for who in encounter.combatants if who.crew and who.is_person]
    has_lost = any(who.down for who in crew) and all(who.down or who.reserve for who in crew)
    if not (has_lost or is_won(encounter)):
        return []
    beaten = [who for who in encounter.combatants if who.crew == has_lost and who.is_person]
    if recovering := [who for who in beaten if who.may_recover]:
        return [Span(f"{names(recovering) if len(recovering) < 3 else len(recovering)} may get up", "warning")]
    how = "out" if any(who.left or not (who.down or who.reserve) for who in beaten) else "down"
    if waiting := [who for who in beaten if who.reserve and not who.dead]:
        done = [Span(f"Every opponent here is {how}, ", "good bold")] if is_over(encounter) and not has_lost else []
        return [*done, Span(f"{len(waiting)} still in reserve", "warning")]
    if dying := [who for who in crew if not has_lost and who.badly_hurt and panel_of(encounter, who).dying]:
        return [Span(f"Every opponent is {how}", "good bold"), Span(f", {names(dying)} dying", "wound bold")]
    if (stunned := [who for who in crew if who.may_recover]) and not has_lost:
        return [Span(f"Every opponent is {how}", "good bold"), Span(f", {names(stunned)} can get up with rest", "stun")]
    onward = Span(f", {keymap.label('fights')} next fight", "dim")
    return [Span(f"{'The crew' if has_lost else 'Every opponent'} is {how}", "good bold"), onward]
