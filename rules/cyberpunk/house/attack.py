"""An attack with a gun or in melee, from the roll to hit through to the saves."""

from functools import partial

from firefight.rules.cyberpunk import attack_log, guns, narration, tables
from firefight.rules.cyberpunk.damage import Victim
from firefight.rules.cyberpunk.declaration import Attack, Mark
from firefight.rules.cyberpunk.house import words
from firefight.rules.cyberpunk.house.attack_odds import attack_odds
from firefight.rules.cyberpunk.house.check import contests
from firefight.rules.cyberpunk.house.landing import land
from firefight.rules.cyberpunk.house.settings import house_rules
from firefight.rules.cyberpunk.house.to_hit import defenses, to_hit
from firefight.rules.cyberpunk.mechanics import Roll
from firefight.rules.cyberpunk.sheet import CyberpunkScene


def shoot_or_strike(scene: CyberpunkScene, attack: Attack) -> None:
    """One roll is compared with each target's defense. Whoever is hit takes their share of the bullets."""
    headline = attack_log.opening(scene, attack)
    guns.take_in_hand(scene, attack.who, attack.weapon)
    guns.fire(scene, attack.who, attack.weapon, attack.options.bullets)
    attacker, defenders = to_hit(scene, attack), defenses(scene, attack)
    odds = partial(attack_odds, attack, attacker, defenders, house_rules(scene.encounter))
    narration.foresee(scene, attacker, defenders[0], odds, *attack_log.the_field(attack))

    results = contests(scene, attacker, *defenders)
    scene.change(attack.who, aim=0)
    harmed = {}
    for mark, defender, contest in zip(attack.marks, defenders, results, strict=True):
        words.roll_to_hit(scene, attack, mark.who, defender, contest)
        if contest.success:
            harmed[mark.who.name] = _hit(scene, attack, mark, contest.roll)
    if results[0].roll.fumbled:
        words.fumble(scene, headline, jammed=_jam(scene, attack))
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
    if attack.melee or attack.weapon.skill in tables.MUSCLE_SKILLS:
        return False
    guns.jam(scene, attack.who, attack.weapon)
    return True
