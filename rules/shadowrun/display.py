"""Shadowrun as the screen and the help see it."""

from firefight.rules.engine.rule_set import Reference
from firefight.rules.fight.panel import Panel, Track
from firefight.rules.schema.words import spoken
from firefight.rules.shadowrun import tables
from firefight.rules.shadowrun.combat.blasts import explodes
from firefight.rules.shadowrun.condition_monitors import is_dying, level, track_modifier, wound_modifier
from firefight.rules.shadowrun.damage_codes import BOXES, LEVELS
from firefight.rules.shadowrun.matrix.system_test import detection_factor
from firefight.rules.shadowrun.pools import Pool, pool_left, pool_size
from firefight.rules.shadowrun.sheet import MONITOR, HouseRules, Sheet

POOLS: tuple[Pool, ...] = ("combat", "magic", "hacking")
_BREAKS = BOXES[1:-1]


def panel(who: Sheet) -> Panel:
    worst = max(level(who.wounds), level(who.stun))
    penalty = f"TN +{wound_modifier(who)}" * bool(worst)
    physical = Track("P", MONITOR, min(who.wounds, MONITOR), breaks=_BREAKS)
    if who.ice:
        kind = "probe" if who.ice.probe else "black" if who.ice.black else "killer"
        facts = (f"IC rating {who.ice.rating}", ", ".join([kind, *who.ice.effects()]))
        return Panel(
            (physical._replace(label=""),),
            LEVELS[worst] * bool(worst),
            penalty,
            facts,
            ("crashed",) * who.out,
        )
    states = {
        "dead": who.dead,
        "unconscious": who.out and not who.dead,
        f"overflow {who.wounds - MONITOR}/{who.stat('body')}": who.wounds > MONITOR and not who.dead,
        f"aim -{who.aim}": who.aim,
        f"icon {who.icon}/{MONITOR}": who.icon,
    }
    weapon = who.weapon()
    ammo = "" if weapon.ammo == "standard" else spoken(weapon.ammo)
    pools = [f"{pool.title()} {pool_left(who, pool)}/{pool_size(who, pool)}" for pool in POOLS if pool_size(who, pool)]
    karma = f"  Karma {who.karma}" if who.crew or who.karma else ""
    body = f"Armor {who.ballistic}/{who.impact}  Body {who.boosted('body')}{karma}"
    return Panel(
        (physical, Track("S", MONITOR, stun=who.stun, breaks=_BREAKS)),
        LEVELS[worst] * bool(worst),
        penalty,
        (
            "  ".join(pools) + (f"  DF {detection_factor(who.deck)}" if who.deck else "") or "No pool",
            "  ".join(filter(None, (f"{weapon.name} {weapon.damage}", weapon.magazine(), ammo))),
            body,
        ),
        tuple(state for state, holds in states.items() if holds),
        kit=tuple(f"{one.name} {one.magazine()}" for one in who.weapons if explodes(one) and one.magazine()),
        cover="partial cover" if who.cover else "",
        dying=is_dying(who),
    )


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
        Reference("Ammunition", [["Kind", "Power", "Armor", ""], *ammunition]),
        Reference("Hosts", [["Color", "Steps", "IC init", "Hit decker", "Hit IC", "IC damage", "Dump"], *colors]),
    ]
