"""Shadowrun as the screen and the help see it."""

from firefight.rules.engine.rule_set import Reference
from firefight.rules.fight.panel import Panel, Track
from firefight.rules.schema.words import counted, spoken
from firefight.rules.shadowrun import tables
from firefight.rules.shadowrun.combat.blasts import explodes
from firefight.rules.shadowrun.condition_monitors import gone_word, is_dying, level, track_modifier, wound_modifier
from firefight.rules.shadowrun.damage_codes import BOXES, LEVELS
from firefight.rules.shadowrun.field import SIGHT
from firefight.rules.shadowrun.magic import spirits
from firefight.rules.shadowrun.matrix import persona
from firefight.rules.shadowrun.pools import pool_left, pool_size, pools_of, shield_left
from firefight.rules.shadowrun.settings import HouseRules
from firefight.rules.shadowrun.sheet import MONITOR, Sheet
from firefight.rules.shadowrun.vehicles.crashes import top_speed

_BREAKS = BOXES[1:-1]


def panel(who: Sheet) -> Panel:
    worst = max(level(who.wounds), level(who.stun))
    penalty = f"TN +{wound_modifier(who)}" * bool(worst)
    physical = Track("P", MONITOR, min(who.wounds, MONITOR), breaks=_BREAKS)
    if who.ice:
        kind = who.ice.kind or ("probe" if who.ice.probe else "black" if who.ice.black else "killer")
        facts = (f"IC rating {who.ice.rating}", ", ".join([kind, *who.ice.effects()]))
        return Panel(
            (physical._replace(label=""),),
            LEVELS[worst] * bool(worst),
            penalty,
            facts,
            ("crashed",) * who.out,
        )
    if who.vehicle:
        return _vehicle_panel(who, physical, penalty)
    states = {
        gone_word(who): who.dead,
        "unconscious": who.out and not who.dead,
        f"overflow {who.wounds - MONITOR}/{who.stat('body')}": who.wounds > MONITOR and not who.dead,
        f"aim -{who.aim}": who.aim,
        f"icon {who.icon}/{MONITOR}": who.icon,
    }
    weapon = who.weapon()
    ammo = "" if weapon.ammo == "standard" else spoken(weapon.ammo)
    pools = [f"{pool.title()} {pool_left(who, pool)}/{pool_size(who, pool)}" for pool in pools_of(who)]
    pools += [f"Force {who.force}"] * bool(who.spirit)
    karma = f"  Karma {who.karma}" if who.crew or who.karma else ""
    body = f"Armor {who.ballistic}/{who.impact}  Body {who.boosted('body')}{karma}"
    return Panel(
        (physical, Track("S", MONITOR, stun=who.stun, breaks=_BREAKS)),
        LEVELS[worst] * bool(worst),
        penalty,
        (
            "  ".join(pools) + (f"  DF {persona.detection_factor(who)}" if who.deck else "") or "No pool",
            "  ".join(filter(None, (f"{weapon.name} {weapon.damage}", weapon.magazine(), ammo))),
            body,
        ),
        tuple(state for state, holds in states.items() if holds),
        kit=tuple(f"{one.name} {one.magazine()}" for one in who.weapons if explodes(one) and one.magazine()),
        cover="partial cover" if who.cover else "",
        clocks=_clocks(who),
        dying=is_dying(who),
        in_the_net=persona.troubles(who),
    )


def _vehicle_panel(who: Sheet, track: Track, penalty: str) -> Panel:
    assert who.vehicle
    car, gun = who.vehicle, who.weapon()
    facts = (
        f"Speed {car.going}/{top_speed(who)}  Handling {car.handling}",
        "  ".join(filter(None, (f"{gun.name} {gun.damage}", gun.magazine()))) if who.weapons else "",
        f"Armor {car.armor}  Body {car.body}",
    )
    autopilot = "autopilot" if who.takes_turns else ""
    undriven = "not driven yet" * bool(car.going and not (car.driven or who.takes_turns))
    clocks = () if who.dead else tuple(filter(None, (autopilot, undriven)))
    worst = LEVELS[level(who.wounds)] * bool(who.wounds)
    return Panel(
        (track._replace(label=""),),
        worst,
        penalty,
        tuple(filter(None, facts)),
        ("destroyed",) * who.dead,
        clocks=clocks,
    )


def _clocks(who: Sheet) -> tuple[str, ...]:
    """What is sustained, what is owed, and where they are."""
    if who.dead:
        return ()
    spells = (
        f"{'locks' if spell.locked else 'sustains'} {spell.spell}" + f" ({spell.turns})" * bool(spell.turns)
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


def reference(settings: HouseRules) -> list[Reference]:
    levels = [
        [LEVELS[n], str(BOXES[n]), f"+{track_modifier(BOXES[n])}" if n < 4 else "unconscious"] for n in range(1, 5)
    ]
    modifiers = {**settings.all_modifiers, "called": tables.CALLED_SHOT, "each aim": -1}
    ammunition = [
        [spoken(name), f"{a.power:+}", a.armor, "Stun" * a.stun] for name, a in settings.all_ammunition.items()
    ]
    colors = [
        [
            name,
            f"{c.steps_from}-{c.steps_from + 2}",
            f"+{c.ic_dice}d6",
            str(c.intruder_tn),
            str(c.ic_tn),
            c.ic_damage,
            c.dump_shock,
        ]
        for name, c in tables.COLORS.items()
    ]
    return [
        Reference("Wound levels: one for each full 2 net successes", [["Level", "Boxes", "Target numbers"], *levels]),
        Reference("Ranges", [["Range", "TN"], *([name, str(tn)] for name, tn in tables.RANGES.items())]),
        Reference(
            "Modifiers to the target number",
            [["Modifier", "Value"], *([spoken(n), f"{v:+}"] for n, v in modifiers.items())],
        ),
        Reference(
            "Spirits: Force plus",
            [
                ["Kind", "Body", "Quickness", "Strength", "Reaction"],
                *([kind, *(f"{n:+}" for n in plus)] for kind, plus in spirits.KINDS.items()),
            ],
        ),
        Reference(
            "Light and smoke",
            [
                ["", "Plain", "Low-light", "natural", "Thermal", "natural"],
                *([name, *map(str, row)] for name, row in SIGHT.items()),
            ],
        ),
        Reference("Ammunition", [["Kind", "Power", "Armor", ""], *ammunition]),
        Reference("Hosts", [["Color", "Steps", "IC init", "Hit decker", "Hit IC", "IC damage", "Dump"], *colors]),
    ]
