"""Time passing between the shots: minutes, hours or days."""

import re
from collections.abc import Sequence

from attrs import evolve

from firefight.rules.commands.vehicles import put_out
from firefight.rules.engine import effects, tally
from firefight.rules.engine.bodies import holds_on
from firefight.rules.engine.chases import set_speed
from firefight.rules.engine.questions import DiceCup
from firefight.rules.engine.rule_set import game_of, panel_of, rules_of
from firefight.rules.engine.scene import AnyScene, Scene
from firefight.rules.engine.telling import DOWNTIME, tell_state
from firefight.rules.engine.verbs import BOXES_AND_SAVES, Param, Verb, fixed
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import names
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, listed, quoted

MINUTES = {"m": 1, "h": 60, "d": 24 * 60}
MOST_DAYS = 365
MEANWHILE, STILL_TO_DO = "Meanwhile", "Still to see to"


def downtime(scene: AnyScene, days: str, care: str = "", recover: Sequence[str] = ()) -> None:
    minutes, rules = _minutes(days), rules_of(scene.encounter)
    unit = next(unit for unit in ("day", "hour", "minute") if not minutes % MINUTES[unit[0]])
    length = counted(minutes // MINUTES[unit[0]], unit)
    scene.headline("Time passes", "note", length)
    _warn_of_the_dying(scene, care)
    scene.tell(f"Time passes: {length}", gist=length if minutes >= MINUTES["h"] else "", tag=DOWNTIME)
    tally.timers_run_down(scene, rules.rounds_in(scene.settings, minutes))
    rules.before_time_passes(scene, minutes)
    # The round does not outlast it, nor do the actions that were counted in it.
    scene.put(*(evolve(who, turns=()) for who in scene.combatants if who.turns))
    scene.update(acting="", phase=None)
    _park(scene, and_get_out=minutes >= MINUTES["h"])
    before, crew = scene.encounter, {who.id for who in scene.combatants if who.crew}
    for who in scene.combatants:
        if not who.reserve:
            captivity = [] if who.crew else [hold for hold in holds_on(who) if hold.source in crew]
            effects.wear_off(scene, who, rules.rounds_in(scene.settings, minutes), but=captivity)
            if minutes >= MINUTES["d"]:
                scene.change(who, items=tuple(evolve(item, used=0) if item.daily else item for item in who.items))
            rules.time_passes(scene, scene.now(who), minutes, care)
            tell_state(scene, who)
    _report_harm(scene, before)
    if minutes >= MINUTES["h"]:
        _say_when_fit(scene, care)
    _restore_gear(scene, recover, offer=minutes >= MINUTES["d"])


def _is_with_the_crew(who: Combatant) -> bool:
    return who.crew or who.left == "surrendered"


def _warn_of_the_dying(scene: AnyScene, care: str) -> None:
    """`care=` is for the crew, and not for their prisoners."""
    untended = (who for who in scene.combatants if _is_with_the_crew(who) and not (who.reserve or (care and who.crew)))
    if dying := [who for who in untended if panel_of(scene.encounter, who).dying]:
        remedy = "Give first aid now" + (", or add care=" if any(who.crew for who in dying) else "")
        scene.warn(f"Dying, and likely to die in this time: {names(dying)}. {remedy}")


def _report_harm(scene: AnyScene, before: Encounter) -> None:
    """The crew and their prisoners get a headline each. The others share a line, so as not to crowd them out."""
    pairs = ((who, before.combatant(who.id) or who) for who in scene.combatants)
    harmed = [(who, harm) for who, was in pairs if (harm := who.harm_since(was))]
    scene.harm_is_reported()
    if others := [f"{who.name}, {harm}" for who, harm in harmed if not _is_with_the_crew(who)]:
        scene.say(MEANWHILE, outcome="; ".join(others))
    for who, harm in harmed:
        if _is_with_the_crew(who):
            scene.headline(who.name, "wound", harm)


def _park(scene: AnyScene, *, and_get_out: bool) -> None:
    for who in scene.combatants:
        if who.speed and not who.reserve:
            set_speed(scene, who, 0)
        if and_get_out and who.crew and who.aboard:
            put_out(scene, who)


def _say_when_fit(scene: AnyScene, care: str) -> None:
    """Say when the crew will be fit, by letting more days pass on a copy of the fight that has its own dice."""
    encounter, rules = scene.encounter, rules_of(scene.encounter)
    later: AnyScene = Scene(encounter, DiceCup(~encounter.seed, encounter.rolls, {}, ()), unread=True)
    days: dict[str, int] = {}
    for who in (who for who in scene.combatants if who.crew and who.is_person and who.hurt and not who.dead):
        for day in range(1, MOST_DAYS + 1):
            before = later.now(who)
            rules.time_passes(later, before, MINUTES["d"], care)
            if not later.now(who).hurt:
                days[who.name] = day
            if who.name in days or later.now(who) == before or later.now(who).dead:
                break
        days.setdefault(who.name, 0)
    crew = [who for who in scene.combatants if who.crew and who.is_person]
    maimed = {who.name: lost for who in crew if not who.dead and (lost := game_of(encounter).injuries(who))}
    for name, lost in maimed.items():
        scene.say(f"Time does not mend {name}", outcome=listed(lost), tone="note")
    everyone = "Everyone left" if any(who.dead for who in crew) else "Everyone"
    fit = "healed of their wounds" if maimed else "fit"
    about = "about " if later.cup.counter > encounter.rolls else ""
    if stuck := [name for name, left in days.items() if not left]:
        scene.headline(f"{listed(stuck)} will not get fit without better care", "note")
    if healing := {name: left for name, left in days.items() if left}:
        each = ", ".join(f"{name} {left}" for name, left in healing.items()) if len(healing) > 1 else ""
        who_is = "The others are" if stuck else f"{everyone} is"
        scene.headline(f"{who_is} {fit} in {about}{counted(max(healing.values()), 'more day')}", "note", each)
        for who in (who for who in crew if who.name in healing):
            scene.tell(f"{who.name} heals in {about}{counted(healing[who.name], 'more day')}", who)
    elif not stuck and not all(who.dead for who in crew):
        scene.headline(f"{everyone} is {fit}", "note")


def _upkeep(encounter: Encounter) -> list[str]:
    """The recoveries that time alone does not bring."""
    return ["all", *(name for name in game_of(encounter).recoveries if name not in ("rest", "heal"))]


def _restore_gear(scene: AnyScene, chosen: Sequence[str], *, offer: bool) -> None:
    game, wanting = game_of(scene.encounter), []
    for recovery in _upkeep(scene.encounter)[1:]:
        crew = [who for who in scene.combatants if who.crew and not who.dead and game.recover(who, recovery) != who]
        if crew and {recovery, "all"} & {*chosen}:
            scene.put(*(game.recover(who, recovery) for who in crew))
            scene.say(game.recoveries[recovery], outcome=names(crew), tone="good")
        elif crew:
            wanting.append(recovery)
    if wanting and offer:
        scene.say(STILL_TO_DO, outcome=f"recover={','.join(wanting)}", tone="note")


def _minutes(text: str) -> int:
    given = re.fullmatch(r"(\d{1,6}) ?(?:(m)(?:in(?:ute)?s?)?|(h)(?:ours?|rs?)?|d(?:ays?)?)?", text.casefold())
    minutes = int(given[1]) * MINUTES[given[2] or given[3] or "d"] if given else 0
    if not 0 < minutes <= MOST_DAYS * MINUTES["d"]:
        raise Refusal(
            f"{quoted(text)} is not a length of time. Give up to {MOST_DAYS} days, or a time such as 30m or 2h."
        )
    return minutes


def downtime_verb(*care: str) -> Verb:
    params = (
        Param("days", "text", "how many days, or a time such as 30m or 2h", "required"),
        Param("care", "choice", "how the crew is looked after", key="c", options=fixed(*care)),
        Param(
            "recover",
            "choices",
            "what else the crew gets back",
            key="r",
            options=lambda draft: _upkeep(draft.encounter),
        ),
    )
    return Verb(
        "downtime", "Time passes: effects wear off, and the crew heals", downtime, params, section=BOXES_AND_SAVES
    )
