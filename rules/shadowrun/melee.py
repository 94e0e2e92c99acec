"""Melee: both sides test, and either can land the blow."""

from firefight.rules.attacking import named_terms
from firefight.rules.report import Term, nonzero
from firefight.rules.shadowrun.codes import staged
from firefight.rules.shadowrun.monitors import hindrances
from firefight.rules.shadowrun.pools import COMPLEX, draw, spend_action
from firefight.rules.shadowrun.ranged import Order, skill_term, use, wielded
from firefight.rules.shadowrun.resisting import MISS, Effort, foresee, resistance, say_staging, soak
from firefight.rules.shadowrun.sheet import UNARMED, Run, Sheet, Weapon
from firefight.rules.shadowrun.tables import CALLED_SHOT, MELEE_TN
from firefight.rules.shadowrun.test import Result, Test, afford, take


def attacker_lands(attack: Result, defense: Result) -> bool:
    """Ties go to the attacker, but no successes on either side is no blow."""
    return attack.successes >= max(1, defense.successes)


def _swing(scene: Run, who: Sheet, kind: str, weapon: Weapon, other: Weapon, effort: Effort, *extra: Term) -> Test:
    """Each point of longer reach is -1 to its owner and +1 to the other."""
    skill = skill_term(who, weapon.skill)
    pool = draw(scene, who, "combat", effort.pool, 0 if who.out else who.attack_pool, skill)
    against = (
        Term("TN", MELEE_TN),
        *nonzero(Term("reach", (other.reach or 0) - (weapon.reach or 0))),
        *hindrances(who),
    )
    rating = (Term("unconscious", 0),) if who.out and kind == "defense" else (skill, *pool)
    return effort.test(who, kind, f"{who.name}, {weapon.name}", rating, against, *extra)


def melee(scene: Run, who: Sheet, target: Sheet, order: Order) -> None:
    weapon = who.weapon(order.weapon)
    parry = target.weapon() if target.weapon().melee else UNARMED
    headline = scene.headline(f"{who.name} > {target.name}, {weapon.name}")
    use(scene, who, weapon, 1)
    spend_action(scene, who, COMPLEX)
    named = named_terms(scene.settings.all_modifiers, *weapon.modifiers, *order.named)
    attack = _swing(
        scene,
        who,
        "attack",
        weapon,
        parry,
        order.own,
        *named,
        *nonzero(Term("called", CALLED_SHOT * order.called)),
    )
    defense = _swing(scene, target, "defense", parry, weapon, order.defense)
    blow, before = wielded(who, weapon), scene.now(target)
    blow = blow._replace(level=staged(blow.level, 2 * order.called))
    resist = resistance(scene, target, blow.power, Term("impact", target.impact), order.resist)
    afford(resist._replace(karma=resist.karma + defense.karma))

    def level(attack: Result, defense: Result, resist: Result) -> int:
        up = staged(blow.level, attack.successes - defense.successes)
        return staged(up, -resist.successes) if attacker_lands(attack, defense) else MISS

    foresee(
        scene,
        (attack, defense, resist),
        level,
        stun=blow.stun,
        pools=("combat", None, "combat"),
        cap=attack.rating[0].value,
    )
    struck, parried = take(scene, attack), take(scene, defense)
    winner, loser = who, target
    if not attacker_lands(struck, parried):
        scene.change(target, spent=before.spent)  # there was nothing to resist
        if not parried.successes:
            scene.tell(f"{who.name} misses {target.name}", who, target)
            scene.conclude(headline, "no blow lands", "plain")
            return
        winner, loser, blow = target, who, wielded(target, parry)
        resist = resistance(scene, who, blow.power, Term("impact", who.impact), Effort())
    net = abs(struck.successes - parried.successes)
    say_staging(scene, f"{winner.name} lands {blow}, net {net}", blow.level, staged(blow.level, net))
    scene.tell(f"{winner.name} strikes {loser.name}", winner, loser)
    scene.score("hits", 1, winner, loser)
    harm = soak(scene, resist, blow._replace(level=staged(blow.level, net)), winner)
    scene.conclude(headline, f"HIT, {harm}" if winner is who else f"COUNTERED, {who.name} takes {harm}", "wound")
