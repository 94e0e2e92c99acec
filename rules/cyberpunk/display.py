"""A combatant's panel."""

from firefight.rules.cyberpunk.armor import stopping_power
from firefight.rules.cyberpunk.cyberlimbs import cyberlimb_state
from firefight.rules.cyberpunk.locations import LOCATIONS
from firefight.rules.cyberpunk.netrun.ice import ice_damage, ice_rating
from firefight.rules.cyberpunk.settings import CyberpunkSettings
from firefight.rules.cyberpunk.sheet import Sheet
from firefight.rules.cyberpunk.stun_and_death import death_number, saves_due, stun_number
from firefight.rules.cyberpunk.trauma_team import FINAL, death_state
from firefight.rules.cyberpunk.wounds import BOXES, MORTAL, PAIN, ROW, level, row, stat_terms
from firefight.rules.fight.panel import Panel, Track
from firefight.rules.fight.report import total
from firefight.rules.schema.words import counted, joined, spoken


def panel(who: Sheet, settings: CyberpunkSettings) -> Panel:
    if car := who.vehicle:
        facts = (f"SP {car.sp}  SDP {car.sdp - who.wounds}/{car.sdp}", f"{car.speed} mph, safe at {car.safe_speed}")
        return Panel((Track("", car.sdp, who.wounds),), "", "", facts, ("wrecked",) * who.dead)
    if who.ice:
        black = ice_damage(who.ice) and f"black {ice_damage(who.ice)}"
        facts = (f"ICE rating {ice_rating(who)}", joined(black, *who.ice.effects()))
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
        tuple(f"{weapon.name} {weapon.magazine()}" for weapon in who.weapons if weapon.area and weapon.magazine()),
        str(who.cover or ""),
        _clocks(who, settings),
        dying="death" in saves_due(who),
    )


def _clocks(who: Sheet, settings: CyberpunkSettings) -> tuple[str, ...]:
    state = death_state(who, settings)
    clocks = {
        f"death state {state}": who.dead and state < FINAL and (who.crew or who.trauma_in),
        f"Trauma Team in {who.trauma_in}": who.trauma_in,
        f"suppressing, {who.zone and who.zone.number} to cross": who.zone and not who.down,
        f"{counted(len(who.clouds), 'cloud')} of gas": who.clouds,
        "treated": who.treated and not who.dead,
    }
    return tuple(clock for clock, runs in clocks.items() if runs)


def _armor(who: Sheet) -> str:
    head, body, *limbs = (stopping_power(who, location) for location in LOCATIONS)
    arms, legs = (str(left) if left == right else f"{left}/{right}" for left, right in (limbs[:2], limbs[2:]))
    return f"SP head {head} body {body} arm {arms} leg {legs}"


def _weapon(who: Sheet) -> str:
    weapon = who.weapon()
    ammo = "" if weapon.ammo == "standard" else spoken(weapon.ammo)
    return "  ".join(filter(None, (f"{weapon.name} {weapon.damage}", weapon.magazine(), ammo)))


def _numbers(who: Sheet) -> str:
    numbers = f"REF {total(stat_terms(who, 'ref'))}  BODY {who.boosted('body')}  BTM {who.btm}"
    return numbers + f"  Luck {who.luck}" * ("luck" in who.stats)


def _states(who: Sheet) -> tuple[str, ...]:
    if who.dead:
        return ("dead",)
    states = {
        "stunned": who.stunned,
        "stabilized": who.stabilized,
        "jammed": who.weapon().jammed,
        **{f"{one.name} dropped": one.dropped for one in who.weapons},
        **{f"{one.name} broken": one.broken for one in who.weapons},
        f"aim +{who.aim}": who.aim,
        "fast draw": who.fast_draw,
        **{f"{limb} destroyed": True for limb in who.missing_limbs},
        **{f"{limb} {cyberlimb_state(taken)}": cyberlimb_state(taken) for limb, taken in who.cyberlimbs.items()},
    }
    return tuple(state for state, holds in states.items() if holds)
