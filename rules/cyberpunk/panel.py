"""A combatant's panel."""

from collections.abc import Iterator
from functools import cache

from firefight.rules.cyberpunk.combat.stun_and_death import saves_due
from firefight.rules.cyberpunk.medicine.trauma_team import FINAL, death_state
from firefight.rules.cyberpunk.sheet.armor import stopping_power
from firefight.rules.cyberpunk.sheet.character import Save, Sheet
from firefight.rules.cyberpunk.sheet.gear import Deck
from firefight.rules.cyberpunk.sheet.locations import LOCATIONS, cyberlimb_state
from firefight.rules.cyberpunk.sheet.pain import LEVELS, MORTAL, PAIN, level_name
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.cyberpunk.sheet.wounds import level
from firefight.rules.fight.panel import Figure, Panel, Track, stat_figure, weapon_line
from firefight.rules.fight.report import total
from firefight.rules.schema.words import counted, joined, spoken


def panel(who: Sheet, settings: CyberpunkSettings) -> Panel:
    armor = [
        Figure("Armor" if who.is_person else "", place.capitalize(), stopping_power(who, place), key=f"sp.{place}")
        for place in LOCATIONS
    ]
    luck = Figure("Pools" if "luck" in who.stats else "", "Luck", who.luck, who.stats.get("luck"), key="luck")
    cover = Figure("", "Cover", who.cover and {"sp": who.cover.sp, "covers": list(who.cover.covers)}, key="cover")
    figures = (*armor, luck, cover)
    if car := who.vehicle:
        sp, sdp = Figure("Vehicle", "SP", car.sp), Figure("Vehicle", "SDP", car.sdp - who.wounds, car.sdp, key="sdp")
        speed = Figure("Vehicle", "mph", car.speed, note=f"safe at {car.safe_speed}", key="speed")
        facts = (f"{sp}  {sdp}", f"{speed.value} mph, {speed.note}")
        states: tuple[str, ...] = ("wrecked",) if who.dead else ()
        return Panel(
            (Track("", car.sdp, who.wounds, title="SDP", counts_down=True),),
            "",
            "",
            facts,
            states,
            figures=(*figures, sp, sdp, speed),
        )
    if who.ice:
        facts = (f"ICE rating {who.ice_rating}", joined(who.ice.dice and f"black {who.ice.dice}", *who.ice.effects()))
        states = ("crashed",) if who.dead else ("stunned",) if who.stunned else ()
        return Panel((Track("", who.ice.rating, who.wounds),), "", "", facts, states, figures=figures)
    stats = {stat: stat_figure(stat, stat.upper(), base, who.stat_terms(stat)[1:]) for stat, base in who.stats.items()}
    due = saves_due(who)
    numbers = f"{stats['ref']}  {stats['body']}  BTM {who.btm}" + (f"  Luck {luck.value}" if luck.section else "")
    return Panel(
        (_empty_track(who.settings.boxes_per_level)._replace(wounds=who.wounds, stun=who.stun),),
        level(who),
        PAIN.get(min(who.row(who.wounds), MORTAL), ""),
        (_armor_line(*(figure.value for figure in armor)), weapon_line(who.weapon()), numbers),
        _states(who),
        tuple(_save(who, kind) for kind in due),
        saves=(_save(who, "stun"),) if who.is_person and not (who.dead or who.stunned) else (),
        cover=str(who.cover or ""),
        clocks=_clocks(who, settings),
        dying="death" in due,
        figures=(*figures, *_deck(who.deck), *stats.values()),
    )


@cache
def _empty_track(per_level: int) -> Track:
    """The Mortal levels go by their numbers: `M0` in the boxes, and a bare number after the first heading."""
    names = [level_name(row) if row <= MORTAL else str(row - MORTAL) for row in range(LEVELS)]
    marks = (level_name(row)[0] + (str(row - MORTAL) if row >= MORTAL else "") for row in range(LEVELS))
    return Track(
        "",
        LEVELS * per_level,
        breaks=tuple(range(per_level, LEVELS * per_level, per_level)),
        marks="".join(mark[-per_level:].ljust(per_level) for mark in marks),
        names=tuple(names),
    )


def _deck(deck: Deck | None) -> Iterator[Figure]:
    if deck:
        yield from (Figure("Deck", "Rating", deck.rating), Figure("Deck", "Speed", deck.speed))
        yield from (Figure("Programs", spoken(name), rating) for name, rating in deck.programs.items())


def _clocks(who: Sheet, settings: CyberpunkSettings) -> tuple[str, ...]:
    state = death_state(who, settings)
    clocks = {
        f"death state {state}": who.dead and state < FINAL and (who.crew or who.trauma_in),
        f"Trauma Team in {who.trauma_in}": who.trauma_in,
        f"suppressing, {who.fire_zone and who.fire_zone.number} to cross": who.fire_zone and not who.down,
        f"{counted(len(who.clouds), 'cloud')} of gas": who.clouds,
        "treated": who.treated and not who.dead,
    }
    return tuple(clock for clock, runs in clocks.items() if runs)


def _armor_line(head: int, body: int, *limbs: int) -> str:
    arms, legs = (str(left) if left == right else f"{left}/{right}" for left, right in (limbs[:2], limbs[2:]))
    return f"SP head {head} body {body} arm {arms} leg {legs}"


def _save(who: Sheet, kind: Save) -> str:
    return f"{kind} save {total(who.save_number(kind))}"


def _states(who: Sheet) -> tuple[str, ...]:
    if who.dead:
        return ("dead",)
    states = {
        "shut down": who.is_shut_down,
        "stunned": who.stunned,
        "stabilized": who.stabilized,
        "jammed": who.weapon().jammed,
        **{f"{one.name} dropped": one.dropped for one in who.weapons},
        **{f"{one.name} broken": one.broken for one in who.weapons},
        f"aim +{who.aim}": who.aim,
        "fast draw": who.fast_draw,
        **{f"{limb} destroyed": True for limb in who.missing_limbs},
        **{
            f"{limb} {cyberlimb_state(limb, taken)}": cyberlimb_state(limb, taken)
            for limb, taken in who.cyberlimbs.items()
        },
    }
    return tuple(state for state, holds in states.items() if holds)
