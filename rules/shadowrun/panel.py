"""A combatant's panel."""

from collections.abc import Iterator
from functools import cache
from typing import get_args

from firefight.rules.fight.effects import stat_changes
from firefight.rules.fight.house import HOUSE_RULE
from firefight.rules.fight.panel import Figure, Panel, Track, stat_figure, weapon_line
from firefight.rules.fight.report import Term
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import counted, spoken
from firefight.rules.shadowrun.matrix import persona
from firefight.rules.shadowrun.sheet.character import MONITOR, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import gone_word, is_dying, wound_modifier
from firefight.rules.shadowrun.sheet.damage_codes import LEVELS
from firefight.rules.shadowrun.sheet.pools import Pool, pool_left, pool_size, pools_of, rigged_reaction, shield_left
from firefight.rules.shadowrun.vehicles.crashes import top_speed

_POOL_KEYS = {"combat": "pool", "magic": "magic_pool", "hacking": "hacking_pool"}


def panel(who: Sheet) -> Panel:
    worst, empty = who.settings.level(max(who.wounds, who.stun)), _empty_track(who.settings.wound_boxes)
    track = empty._replace(wounds=min(who.wounds, MONITOR))
    every = tuple({(figure.section, figure.name): figure for figure in _figures(who)}.values())
    figures = {figure.key or figure.name: figure for figure in every if figure.section not in ("Spells", "Programs")}
    shared = Panel(
        (track,),
        LEVELS[worst] if worst else "",
        f"TN +{wound_modifier(who)}" if worst else "",
        (),
        figures=(*_sustained(who), *every),
    )
    if who.ice:
        kind = who.ice.kind or ("probe" if who.ice.probe else "black" if who.ice.black else "killer")
        facts = (f"IC rating {who.ice.rating}", ", ".join([kind, *who.ice.effects()]))
        return shared._replace(facts=facts, states=("crashed",) if who.out else ())
    if car := who.vehicle:
        gun = [weapon_line(who.weapon())] if who.weapons else []
        driving = [] if who.fixture else [f"{figures['speed']}  {figures['Handling']}"]
        clocks = {"autopilot": who.takes_turns, "not driven yet": car.going and not (car.driven or who.takes_turns)}
        return shared._replace(
            facts=(*driving, *gun, f"{figures['Armor']}  {figures['Body']}"),
            states=("destroyed",) if who.dead else (),
            clocks=() if who.dead else tuple(clock for clock, runs in clocks.items() if runs),
        )
    states = {
        gone_word(who): who.dead,
        "unconscious": who.out and not who.dead,
        f"overflow {who.wounds - MONITOR}/{who.stat('body')}": who.wounds > MONITOR and not who.dead,
        **{f"{one.name} dropped": one.dropped and not who.dead for one in who.weapons},
        f"aim -{who.aim}": who.aim,
        f"icon {who.icon}/{MONITOR}": who.icon,
    }
    pools = [one for one in figures.values() if one.section == "Pools" and one.full]
    pools += (figures[name] for name in ("force", "DF") if name in figures)
    body = f"Armor {figures['armor.ballistic'].value}/{figures['armor.impact'].value}  {figures['present.body']}"
    return shared._replace(
        tracks=(track._replace(label="P", title="Physical"), empty._replace(label="S", title="Stun", stun=who.stun)),
        facts=(
            "  ".join(map(str, pools)) or "No pool",
            weapon_line(who.weapon()),
            f"{body}  {figures['karma']}" if who.crew or who.karma else body,
        ),
        states=tuple(state for state, holds in states.items() if holds),
        cover="partial cover" if who.cover else "",
        clocks=_clocks(who),
        dying=is_dying(who),
        in_the_net=persona.troubles(who),
        icon=empty._replace(wounds=who.icon, title="Icon") if who.jacked_in else None,
    )


@cache
def _empty_track(wound_boxes: tuple[int, ...]) -> Track:
    """As on the book's monitor, a level's letter is in the box that completes it."""
    letters = {box: name[0] for box, name in zip((*wound_boxes, MONITOR), LEVELS[1:], strict=True)}
    return Track("", MONITOR, breaks=wound_boxes, marks="".join(letters.get(box + 1, " ") for box in range(MONITOR)))


def _figures(who: Sheet) -> Iterator[Figure]:
    for pool in get_args(Pool):
        section = "Pools" if pool in pools_of(who) else ""
        yield Figure(section, pool.title(), pool_left(who, pool), pool_size(who, pool), key=_POOL_KEYS.get(pool, ""))
    yield Figure("Pools" if who.is_person else "", "Karma", who.karma, key="karma")
    for kind in ("ballistic", "impact"):
        yield Figure("Armor" if who.is_person else "", kind.title(), getattr(who, kind), key=f"armor.{kind}")
    if who.spirit:
        yield Figure("Spirit", "Force", who.force, key="force")
        yield Figure("Spirit", "Services", who.spirit.services, key="services")
    if car := who.vehicle:
        yield Figure("Vehicle", "Speed", car.going, top_speed(who), key="speed")
        yield from (Figure("Vehicle", name.title(), getattr(car, name)) for name in ("handling", "armor", "body"))
    yield from (Figure("Spells", spell.name, spell.force) for spell in who.spells)
    if who.deck:
        yield Figure("Deck", "MPCP", who.deck.mpcp)
        yield Figure("Deck", "DF", persona.detection_factor(who))
        for name, rating in who.deck.programs.items():
            yield Figure("Programs", spoken(name), rating, note="crashed" if name in who.matrix.crashed else "")
    for stat in (*who.stats, "body", "reaction") if who.is_person else ():
        yield _stat(who, stat)
    if who.rig:
        yield Figure("Rig", "Level", who.rig)
        yield Figure("Rig", "Reaction when driving", rigged_reaction(who))
    for name, value in _other_facts(who).items():
        yield Figure("", name, value, key=name)


def _sustained(who: Sheet) -> Iterator[Figure]:
    cost = who.settings.term("sustaining", "sustaining", 1).value
    for spell in who.sustaining:
        lasts = f"permanent in {counted(spell.turns, 'turn')}" if spell.turns else "until it is dropped"
        yield Figure("Sustaining", spell.spell, "locked" if spell.locked else f"TN {cost:+}", note=lasts)


def _stat(who: Sheet, stat: str) -> Figure:
    if stat == "essence":  # it may have a fraction, and nothing changes it
        return Figure("Stats", "Essence", who.stats[stat], key="present.essence")
    base = who.base_reaction if stat == "reaction" else int(who.stat(stat))
    causes = ", ".join(term.name for term in stat_changes(who.effects, stat)) or (
        HOUSE_RULE if "stat" in who.settings.formulas else "changed"
    )
    return stat_figure(stat, stat.title(), base, [Term(causes, who.boosted(stat) - base)])


def _other_facts(who: Sheet) -> Document:
    return {
        "icon": who.icon,
        "cover": who.cover,
        "sustaining": [spell.spell for spell in who.sustaining],
        "astral": who.astral or ("astral" if who.only_astral else None),
        "wound_modifier": wound_modifier(who),
        "reaction": None if who.ice else who.boosted("reaction"),
        "initiative_dice": who.initiative_dice + sum(effect.initiative_dice for effect in who.effects),
    }


def _clocks(who: Sheet) -> tuple[str, ...]:
    if who.dead:
        return ()
    spells = (
        f"{'locks' if spell.locked else 'sustains'} {spell.spell}" + (f" ({spell.turns})" if spell.turns else "")
        for spell in who.sustaining
    )
    others = {
        f"owes {counted(who.spirit.services if who.spirit else 0, 'service')}": who.spirit and who.spirit.summoner,
        who.astral or "astral": who.astral or who.only_astral,
        f"spell defense {shield_left(who)}": who.spell_defense,
        f"Magic -{who.drained}": who.drained and not who.spirit,
        "stable": who.care.stable and who.wounds >= MONITOR,
        f"stimulant ({who.lifted_for})": who.lifted_for,
    }
    return (*spells, *(clock for clock, runs in others.items() if runs))
