"""Both sides of the roll to hit: the attacker's number, and the number to beat."""

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.declaration import Attack, Mark
from firefight.rules.cyberpunk.field import visibility
from firefight.rules.cyberpunk.house.autofire import burst_terms
from firefight.rules.cyberpunk.mechanics import Side
from firefight.rules.cyberpunk.modifiers import FAST_DRAW, action_side, defending_side, situation, skill_term
from firefight.rules.cyberpunk.ranges import POINT_BLANK
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.stances import stance_of
from firefight.rules.cyberpunk.wounds import stat_terms
from firefight.rules.fight.effects import action_terms, target_terms
from firefight.rules.fight.report import Term, nonzero, total

RANGE_MODIFIERS = {"point-blank": 5, "close": 0, "medium": -5, "long": -10, "extreme": -15}


def to_hit(scene: CyberpunkScene, attack: Attack) -> Side:
    """REF + skill + modifiers."""
    who = attack.who
    ability = (*stat_terms(who, "ref"), skill_term(who, attack.skill))
    kinds = _kind(attack), attack.skill
    return action_side(scene, who, "attack", ability, _modifiers(scene, attack), luck=attack.options.luck, also=kinds)


def _modifiers(scene: CyberpunkScene, attack: Attack) -> tuple[Term, ...]:
    who, weapon, options, band = attack.who, attack.weapon, attack.options, attack.marks[0].band
    return nonzero(
        Term("art bonus", who.martial_arts.get(attack.skill, 0)),
        Term("accuracy", weapon.accuracy),
        Term("aim", who.aim),
        *_mark_terms(attack, attack.marks[0]),
        *visibility(scene.encounter, who),
        Term("called shot", tables.CALLED_SHOT if attack.called else 0),
        Term(FAST_DRAW, -tables.FAST_DRAW if who.fast_draw == "this-round" else 0),
        *burst_terms(weapon, options.bullets, len(attack.targets), who.btm, point_blank=band == POINT_BLANK),
        *situation(scene, (*weapon.modifiers, *options.named), options.mod),
    )


def _kind(attack: Attack) -> str:
    return "melee" if attack.melee else "shot"


def _mark_terms(attack: Attack, mark: Mark) -> tuple[Term, ...]:
    """The range, and the state that the target is in. `with=ambush` is the same bonus as for surprise."""
    name = mark.band if mark.band == POINT_BLANK else f"{mark.band} range"
    named = [*attack.options.named, *["target_surprised"] * ("ambush" in attack.options.named)]
    conditions = target_terms(mark.who.effects, "attack", _kind(attack), named=named)
    return (Term(name, RANGE_MODIFIERS.get(mark.band, 0)), *conditions)


def defenses(scene: CyberpunkScene, attack: Attack) -> list[Side]:
    """Every target's stance is settled before any of them pays for one."""
    stances = [stance_of(scene, target, attack.options.defense) for target in attack.targets]
    return [_defense(scene, mark, stance, attack) for mark, stance in zip(attack.marks, stances, strict=True)]


def _defense(scene: CyberpunkScene, mark: Mark, stance: str, attack: Attack) -> Side:
    """REF, with a skill if the defender is aware, and with dice too if active.

    A spray has one roll, made for its first target, so what is different about another goes on their side.
    """
    who, harder = mark.who, total(_mark_terms(attack, attack.marks[0])) - total(_mark_terms(attack, mark))
    terms = (
        *stat_terms(who, "ref"),
        *(() if stance == "unaware" else _best_skill(who, melee=attack.melee, active=stance == "active")),
        *action_terms(who.effects, "defense"),
        *nonzero(Term("range and state", harder), Term("GM", attack.options.defense_mod)),
    )
    return defending_side(scene, who, stance, terms, attack.options.defense_luck)


def _best_skill(who: Sheet, *, melee: bool, active: bool) -> tuple[Term, ...]:
    """Only Dodge avoids a bullet. A blow is met with whichever close-combat skill is highest."""
    skills = ["dodge", "brawling", "melee", *filter(who.is_martial_art, who.skills)] if melee else ["dodge"]
    bonus = who.martial_arts if active else {}
    best = max(skills, key=lambda skill: who.skills.get(skill, 0) + bonus.get(skill, 0))
    return nonzero(skill_term(who, best), Term("art bonus", bonus.get(best, 0)))
