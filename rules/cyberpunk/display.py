"""Cyberpunk as the screen and the help see it."""

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.armor import stopping_power
from firefight.rules.cyberpunk.damage import cyberlimb_state
from firefight.rules.cyberpunk.locations import CHART, LOCATIONS
from firefight.rules.cyberpunk.netrun import bite, rating
from firefight.rules.cyberpunk.saves import death_number, saves_due, stun_number
from firefight.rules.cyberpunk.sheet import HouseRules, Sheet
from firefight.rules.cyberpunk.wounds import BOXES, MORTAL, PAIN, ROW, level, row, stat_terms
from firefight.rules.engine.rule_set import Reference
from firefight.rules.fight.panel import Panel, Track
from firefight.rules.fight.report import total
from firefight.rules.schema.words import joined, spoken


def panel(who: Sheet) -> Panel:
    if who.ice:
        black = bite(who.ice) and f"black {bite(who.ice)}"
        facts = (f"ICE rating {rating(who)}", joined(black, *who.ice.effects()))
        states = ("crashed",) if who.dead else ("stunned",) if who.stunned else ()
        return Panel((Track("", who.ice.rating, who.wounds),), "", "", facts, states)
    numbers = {"death": death_number, "stun": stun_number}
    return Panel(
        (Track("", BOXES, who.wounds, who.stun, tuple(range(ROW, BOXES, ROW))),),
        level(who.wounds),
        PAIN.get(min(row(who.wounds), MORTAL), ""),
        (_armor(who), _weapon(who), _numbers(who)),
        _states(who),
        tuple(f"{kind} save {total(numbers[kind](who))}" for kind in saves_due(who)),
    )


def _armor(who: Sheet) -> str:
    head, body, *limbs = (stopping_power(who, location) for location in LOCATIONS)
    arms, legs = (str(left) if left == right else f"{left}/{right}" for left, right in (limbs[:2], limbs[2:]))
    return f"SP head {head} body {body} arm {arms} leg {legs}"


def _weapon(who: Sheet) -> str:
    weapon = who.weapon()
    ammo = "" if weapon.ammo == "standard" else spoken(weapon.ammo)
    return "  ".join(filter(None, (f"{weapon.name} {weapon.damage}", weapon.magazine(), ammo)))


def _numbers(who: Sheet) -> str:
    numbers = f"REF {total(stat_terms(who, 'ref'))}  BODY {who.stat('body')}  BTM {who.btm}"
    return numbers + f"  Luck {who.luck}" * ("luck" in who.stats)


def _states(who: Sheet) -> tuple[str, ...]:
    if who.dead:
        return ("dead",)
    states = {
        "stunned": who.stunned,
        "stabilized": who.stabilized,
        "jammed": who.weapon().jammed,
        f"aim +{who.aim}": who.aim,
        "fast draw": who.fast_draw,
        **{f"{limb} destroyed": True for limb in who.lost_limbs},
        **{f"{limb} {cyberlimb_state(taken)}": cyberlimb_state(taken) for limb, taken in who.cyberlimbs.items()},
    }
    return tuple(state for state, holds in states.items() if holds)


def _by_body(table: tuple[tuple[int, int], ...]) -> list[str]:
    lows = [2, *(most + 1 for most, _ in table)]
    spans = (
        f"{low}+" if most > 99 else f"{low}-{most}" if most > low else f"{low}"
        for low, (most, _) in zip(lows, table, strict=False)
    )
    return [f"{span}: {value}" for span, (_, value) in zip(spans, table, strict=True)]


def reference(settings: HouseRules) -> list[Reference]:
    chart = [[f"{high} {part}", *[""] * (6 - high), *reversed(spots)] for high, (part, spots) in CHART.items()]
    levels = [
        [
            level(last),
            f"{last - ROW + 1}-{last}",
            f"BODY -{row(last)}",
            f"BODY -{row(last) - MORTAL}" * (row(last) >= MORTAL),
            PAIN.get(min(row(last), MORTAL), ""),
        ]
        for last in range(ROW, BOXES + 1, ROW)
    ]
    built_in = {
        "called": tables.CALLED_SHOT,
        "each extra action": tables.EXTRA_ACTION,
        "each extra target": tables.EXTRA_TARGET,
    }
    modifiers = {**tables.RANGES, **settings.all_modifiers, **built_in, "two at once": tables.TOGETHER}
    ammunition = [
        [spoken(name), *(f"x {f:g}" for f in (a.soft, a.hard, a.damage))] for name, a in settings.all_ammunition.items()
    ]
    return [
        Reference(
            "Hit location: the higher die down, the lower across; doubles are unarmored",
            [["", *"654321"], *chart],
        ),
        Reference("Wound levels", [["Level", "Boxes", "Stun save", "Death save", "Pain"], *levels]),
        Reference(
            "Modifiers to hit",
            [["Modifier", "Value"], *([spoken(n), f"{v:+}"] for n, v in modifiers.items())],
        ),
        Reference("Ammunition", [["Kind", "Soft SP", "Hard SP", "Damage"], *ammunition]),
        Reference("Difficulties", [["Name", "TN"], *([name, str(tn)] for name, tn in tables.DIFFICULTIES.items())]),
        Reference("By BODY", [["BTM", *_by_body(tables.BTM)], ["Melee", *_by_body(tables.MELEE_BONUS)]]),
    ]
