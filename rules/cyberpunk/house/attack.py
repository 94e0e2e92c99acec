"""An attack with a gun or in melee, from the roll to hit through to the saves."""

from functools import partial

from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import note_fumbles, sized_up
from firefight.rules.cyberpunk.checks.mechanics import Contest, Roll, Side
from firefight.rules.cyberpunk.checks.modifiers import defending_side
from firefight.rules.cyberpunk.checks.stances import guard_moves, is_defenseless, stance_of, swerving, who_defends
from firefight.rules.cyberpunk.combat import attack_log, guns
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Attack, Mark
from firefight.rules.cyberpunk.combat.fighting import miss_may_hit_a_hostage
from firefight.rules.cyberpunk.combat.mishaps import fumble, is_a_gun
from firefight.rules.cyberpunk.combat.to_hit import attacking_side, state_of_target
from firefight.rules.cyberpunk.house.autofire import burst_terms
from firefight.rules.cyberpunk.house.check import contests
from firefight.rules.cyberpunk.house.landing import land
from firefight.rules.cyberpunk.house.odds import attack_odds
from firefight.rules.cyberpunk.house.settings import house_rules
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet, skill_term
from firefight.rules.cyberpunk.sheet.ranges import POINT_BLANK
from firefight.rules.fight.effects import action_terms
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.schema.words import joined


def shoot_or_strike(scene: CyberpunkScene, attack: Attack) -> None:
    """One roll is compared with each target's defense. Whoever is hit takes their share of the bullets."""
    headline = attack_log.opening(scene, attack)
    guns.take_in_hand(scene, attack.who, attack.weapon)
    guns.fire(scene, attack.who, attack.weapon, attack.options.bullets)
    attacker, *defenders = sized_up(scene, to_hit(scene, attack), *defenses(scene, attack))
    odds = partial(attack_odds, attack, attacker, defenders, house_rules(scene.encounter))
    narration.foresee(scene, attacker, defenders[0], odds, *attack_log.the_field(attack))

    results = contests(scene, attacker, *defenders)
    note_fumbles(
        scene, (attacker, results[0].roll), *((side, one.answer) for side, one in zip(defenders, results, strict=True))
    )
    scene.change(attack.who, aim=0)
    harmed = {}
    for mark, defender, contest in zip(attack.marks, defenders, results, strict=True):
        _log_the_roll(scene, attack, mark.who, defender, contest)
        if contest.success:
            harmed[mark.who.name] = _hit(scene, attack, mark, contest.roll)
        else:
            miss_may_hit_a_hostage(scene, attack, mark)
    if results[0].roll.fumbled and (table := scene.settings.fumbles):
        scene.conclude(headline, fumble(scene, attack, table), "plain")
    elif results[0].roll.fumbled:
        scene.conclude(headline, joined("FUMBLE", _jam(scene, attack) and "the gun jams"), "plain")
    else:
        attack_log.closing(scene, headline, attack, harmed)


def _hit(scene: CyberpunkScene, attack: Attack, mark: Mark, roll: Roll) -> str:
    """The attack's dice and a called location are for the first target alone. The saves follow the last bullet."""
    victim = Victim(scene, mark.who, attack.who)
    if mark is attack.marks[0]:
        land(victim, mark.harm, mark.bullets, roll.dice, attack.called)
    else:
        land(victim, mark.harm, mark.bullets)
    return victim.make_saves()


def _jam(scene: CyberpunkScene, attack: Attack) -> bool:
    """A fumble jams a gun, but not a blade, a bow or anything thrown."""
    if not is_a_gun(attack.who, attack.weapon):
        return False
    guns.jam(scene, attack.who, attack.weapon)
    return True


STANDING_VEHICLE = 10


def to_hit(scene: CyberpunkScene, attack: Attack) -> Side:
    """REF + skill, with the range and a burst's bonus and recoil among the modifiers."""
    who, first = attack.who, attack.marks[0]
    point_blank = first.band == POINT_BLANK
    burst = burst_terms(who, attack.weapon, attack.options.bullets, len(attack.targets), point_blank=point_blank)
    return attacking_side(scene, attack, first, _range(first), *burst, aim=who.aim)


def _range(mark: Mark) -> Term:
    if not mark.band:
        return Term("", 0)
    return mark.who.settings.range_term(mark.band, mark.band if mark.band == POINT_BLANK else f"{mark.band} range")


def defenses(scene: CyberpunkScene, attack: Attack) -> list[Side]:
    """Every target's stance is settled before any of them pays for one."""
    defenders = [who_defends(scene, target) for target in attack.targets]
    stances = [_stance(scene, attack, who) if who else "" for who in defenders]
    return [_defense(scene, attack, *each) for each in zip(attack.marks, defenders, stances, strict=True)]


def _stance(scene: CyberpunkScene, attack: Attack, who: Sheet) -> str:
    return "active" if _holds_on(attack, who) else stance_of(scene, who, attack.options.defense)


def _holds_on(attack: Attack, who: Sheet) -> bool:
    """A captor rolls against their hostage's escape, and it costs them no action."""
    return attack.move == "escape" and who.carrying == attack.who.id and not is_defenseless(who)


def _defense(scene: CyberpunkScene, attack: Attack, mark: Mark, who: Sheet | None, stance: str) -> Side:
    """REF, with a skill if the defender is aware, and with dice too if active. A moving vehicle has its driver's.

    A spray has one roll, made for its first target, so what is different about another goes on their side.
    """
    compared = () if mark is attack.marks[0] else (attack.marks[0], mark)
    first, this = [total((_range(one), *state_of_target(scene, attack, one))) for one in compared] or (0, 0)
    others = nonzero(Term("range and state", first - this), Term("GM", attack.options.defense_mod))
    if who is None:
        return Side((Term("standing", STANDING_VEHICLE), *others))
    if stance == "unaware":
        skill: tuple[Term, ...] = ()
    elif attack.melee and mark.who.vehicle:
        skill = swerving(who, mark.who.vehicle)
    else:
        skill = _best_skill(who, melee=attack.melee, active=stance == "active")
    terms = (*who.stat_terms("ref"), *skill, *action_terms(who.effects, "defense"), *others)
    side = defending_side(scene, who, stance, terms, attack.options.defense_luck, free=_holds_on(attack, who))
    return side._replace(facts={"target": mark.who}) if mark.facts else side


def _best_skill(who: Sheet, *, melee: bool, active: bool) -> tuple[Term, ...]:
    """Only Dodge avoids a bullet. A blow is met with whichever close-combat skill is highest."""
    if not (melee or active):
        return nonzero(skill_term(who, "dodge"))
    skills = ["dodge", "brawling", "melee", *filter(who.is_martial_art, who.skills)] if melee else ["dodge"]
    bonus = {skill: (who.art_bonus(skill, *guard_moves(who)) if active else 0) for skill in skills}
    best = max(skills, key=lambda skill: who.skills.get(skill, 0) + bonus[skill])
    return nonzero(skill_term(who, best), Term("art bonus", bonus[best]))


def _log_the_roll(scene: CyberpunkScene, attack: Attack, target: Sheet, defense: Side, contest: Contest) -> None:
    """A spray names each target, and labels its one roll once."""
    if scene.unread:
        return
    labels = contest.labels if target is attack.targets[0] else ()
    narration.working(scene, contest, defense.stance, *labels, text=target.name if len(attack.targets) > 1 else "")
    narration.hit_or_miss(scene, attack.who, target, hit=contest.success)
