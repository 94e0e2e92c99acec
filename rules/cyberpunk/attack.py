"""The roll to hit, with a gun or in melee."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from firefight.rules.cyberpunk import guns, netrun, tables
from firefight.rules.cyberpunk.autofire import burst_terms
from firefight.rules.cyberpunk.blasts import blast
from firefight.rules.cyberpunk.check import Side, beats, contest, labels
from firefight.rules.cyberpunk.codes import parse_damage
from firefight.rules.cyberpunk.damage import Beating, summed_up
from firefight.rules.cyberpunk.defense import dodge, stance_of
from firefight.rules.cyberpunk.effort import FAST_DRAW, effort, situation, skill_term
from firefight.rules.cyberpunk.landing import land, wounding
from firefight.rules.cyberpunk.locations import Spot, location_named
from firefight.rules.cyberpunk.odds import chance, chance_to_win
from firefight.rules.cyberpunk.penetration import Blow, Harm
from firefight.rules.cyberpunk.ranges import POINT_BLANK, range_band, range_term
from firefight.rules.cyberpunk.sheet import KICK, PUNCH, Firefight, Sheet, Weapon
from firefight.rules.cyberpunk.wounds import stat_terms
from firefight.rules.engine.attacking import each_attacker
from firefight.rules.engine.scene import Odds
from firefight.rules.fight.report import Line, Term, nonzero
from firefight.rules.fight.roster import names
from firefight.rules.fight.weapons import bullet_shares
from firefight.rules.schema.errors import Unable
from firefight.rules.schema.words import joined


class Order(NamedTuple):
    """The options of an attack command."""

    weapon: str = ""
    bullets: int = 1
    range: str = ""
    defense: str = ""
    cover: int = 0
    called: str = ""
    named: tuple[str, ...] = ()
    mod: int = 0
    luck: int = 0
    defense_mod: int = 0
    defense_luck: int = 0


def attack(scene: Firefight, who: Sequence[Sheet], targets: Sequence[Sheet], **options: Any) -> None:
    order = Order(**options)

    def by(attacker: Sheet, at: list[Sheet]) -> None:
        if attacker.ice or any(target.ice for target in at):
            netrun.cybercombat(scene, attacker, at, order)
        elif attacker.weapon(order.weapon).area:
            blast(scene, attacker, at, attacker.weapon(order.weapon).name, cover=order.cover)
        else:
            _attack(scene, attacker, at, order)

    each_attacker(scene, who, targets, by)


def _attack(scene: Firefight, who: Sheet, targets: list[Sheet], order: Order) -> None:
    weapon = who.weapon(order.weapon)
    melee = who.is_melee(weapon)
    if melee and (order.bullets > 1 or len(targets) > 1):
        raise Unable(f"{who.name}'s {weapon.name} strikes one target once. Attack again for another blow.")
    band = "" if melee else range_band(weapon, order.range)
    shares = bullet_shares(order.bullets, len(targets))
    called = Spot(location_named(order.called), "called") if order.called else None
    burst = order.bullets > 1 and f"{order.bullets} rounds"
    headline = scene.headline(joined(f"{who.name} > {names(targets)}", weapon.name, burst))
    guns.take_in_hand(scene, who, weapon)
    guns.fire(scene, who, weapon, order.bullets)

    skill = _skill_for(who, weapon)
    own = (
        *_bonuses_and_penalties(who, weapon, skill, band, order),
        *burst_terms(weapon, order.bullets, len(targets), who.btm, point_blank=band == POINT_BLANK),
        *situation(scene, (*weapon.modifiers, *order.named), order.mod),
    )
    terms = (*stat_terms(who, "ref"), skill_term(who, skill), *effort(scene, who, own, order.luck))
    attacker = Side(terms, who, "attack")
    stances = [stance_of(scene, target, order.defense) for target in targets]
    defenders = [
        dodge(scene, target, stance, melee=melee, mod=order.defense_mod, luck=order.defense_luck)
        for target, stance in zip(targets, stances, strict=True)
    ]
    harm = _harm(who, weapon, skill, band, order.cover)

    def odds() -> Odds:
        found = {"success": chance_to_win(attacker, defenders)}
        if order.bullets == 1 and isinstance(harm, Blow):
            wounds = wounding(targets[0], harm, called, scene.settings)
            found["wound"] = chance(attacker, defenders, lambda ending: ending.wins and wounds(ending.dice))
        return found

    scene.foresee(Line(terms=terms, against=defenders[0].terms, outcome=stances[0]), odds=odds, modifiers=own)

    shot, *answers = contest(scene, attacker, *defenders)
    scene.change(who, aim=0)
    results = {}
    for target, stance, answer, bullets in zip(targets, stances, answers, shares, strict=True):
        hit, first = beats(shot.score, answer.score), target is targets[0]
        remarks = labels(shot, success=hit) if first else []
        outcome = joined(stance, *remarks, answer.score.fumbled and "their fumble")
        scene.say(target.name if len(targets) > 1 else "", shot.terms, answer.terms, outcome)
        scene.tell(f"{who.name} {'hits' if hit else 'misses'} {target.name}", who, target)
        results[target.name] = "MISS"
        if hit:
            scene.score("hits", 1, who, target)
            beating = Beating(scene, target, who)
            land(beating, harm, bullets, shot.dice if first else (), called if first else None)
            results[target.name] = f"HIT, {beating.finish()}"

    if not shot.score.fumbled:
        scene.conclude(headline, summed_up(results), "plain" if {*results.values()} == {"MISS"} else "wound")
    elif melee or weapon.skill in tables.MUSCLE_SKILLS:
        scene.conclude(headline, "FUMBLE", "plain")
    else:
        guns.jam(scene, who, weapon)
        scene.conclude(headline, "FUMBLE, the gun jams", "plain")


def _bonuses_and_penalties(who: Sheet, weapon: Weapon, skill: str, band: str, order: Order) -> tuple[Term, ...]:
    return nonzero(
        Term("art bonus", who.martial_arts.get(skill, 0)),
        Term("accuracy", weapon.accuracy),
        Term("aim", who.aim),
        range_term(band),
        Term("called shot", tables.CALLED_SHOT if order.called else 0),
        Term(FAST_DRAW, -tables.FAST_DRAW if who.fast_draw == "this-round" else 0),
    )


def _skill_for(who: Sheet, weapon: Weapon) -> str:
    """Bare hands use Brawling or a martial art, whichever is best."""
    if weapon not in (PUNCH, KICK):
        return weapon.skill
    skills = [*filter(who.is_martial_art, who.skills), "brawling"]
    return max(skills, key=lambda skill: who.skills.get(skill, 0) + who.martial_arts.get(skill, 0))


def _harm(who: Sheet, weapon: Weapon, skill: str, band: str, cover: int) -> Harm:
    """Melee adds to damage by BODY, and a martial art its level. Point-blank shots do their maximum."""
    code = parse_damage(weapon.damage)
    if not code.by_range:
        return code
    bonus = []
    if who.is_melee(weapon):
        bonus.append(Term("BODY bonus", tables.look_up(tables.MELEE_BONUS, who.stat("body"))))
    if who.is_martial_art(skill):
        bonus.append(skill_term(who, skill))
    return Blow(code.at(band), nonzero(*bonus), weapon.load, weapon.edged, cover, maximum=band == POINT_BLANK)
