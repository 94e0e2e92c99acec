"""Combat spells, and the drain that follows them."""

from collections.abc import Sequence
from typing import Any

from firefight.rules.engine.attacking import already_dead, warn_of_targets
from firefight.rules.engine.effects import must_be_able
from firefight.rules.fight.effects import roll_terms
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun import attack_log, field, previews
from firefight.rules.shadowrun.combat.damage_resistance import must_have_bodies, soak
from firefight.rules.shadowrun.condition_monitors import hindrances, inflict
from firefight.rules.shadowrun.damage_codes import MISS, Damage, level_of, staged
from firefight.rules.shadowrun.options import Effort, options_from
from firefight.rules.shadowrun.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.pools import Stake, stake
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet, Spell
from firefight.rules.shadowrun.success_test import Result, Test, allow, stat_term, take


def spell_level(base: int, cast: Result, resist: Result) -> int:
    """Unlike a bullet, a spell is never staged down: it works in full, or not at all."""
    if not cast.successes or resist.successes > cast.successes:
        return MISS
    return staged(base, cast.successes - resist.successes)


def cast(
    scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], spell: str = "", force: int = 0, **given: Any
) -> None:
    _must_be_possible(who, targets)
    options, known = options_from(given), next((one for one in who.spells if one.name == spell), who.spells[0])
    force, magic = force or known.force, stat_term(who, "magic")
    headline = attack_log.opening(scene, who, targets, f"{known.name} at Force {force}")
    spend_action(scene, who, COMPLEX)
    _warn(scene, who, targets, known, force)

    staked = stake(who, "magic", options.own.pool, who.attack_pool, magic, kept=options.drain.pool or 0)
    drain = _drain(who, known, force, options.drain, kept=staked.dice)
    toll = Damage(0, level_of(known.drain), stun=force <= magic.value)
    damage = Damage(force, level_of(known.damage), known.stun)
    # One casting covers every target: its pool is paid once, and its Karma goes to the first.
    first = _tests(scene, who, targets[0], known, force, staked, options.own, options.resist)
    paid, plain = Stake(staked.dice), options.own._replace(karma=0)
    tests = [first, *(_tests(scene, who, target, known, force, paid, plain, options.resist) for target in targets[1:])]
    allow(scene, first[0], drain, *(resist for _, resist in tests))
    exchanges = [previews.of_spell(*pair, damage, spell_level) for pair in tests]
    previews.foresee(scene, exchanges, previews.of_drain(drain, toll, scene.settings.tests))

    results = [_strike(scene, who, target, damage, *pair) for target, pair in zip(targets, tests, strict=True)]
    drained = soak(scene, drain, toll)
    attack_log.closing(scene, headline, targets, results, "no drain" if drained == "no damage" else f"drain {drained}")


def _tests(
    scene: ShadowrunScene, who: Sheet, target: Sheet, spell: Spell, force: int, staked: Stake, own: Effort, its: Effort
) -> tuple[Test, Test]:
    """Force + Magic Pool against the attribute, and the attribute alone against Force."""
    attribute = stat_term(target, spell.target)
    sight = field.visibility(scene.encounter, who)
    if total(sight) >= field.UNSEEN and own.tn is None:
        raise Refusal(
            f"{who.name} cannot see {target.name}, and the unseen are safe from spells. To cast anyway, give tn=."
        )
    against = (attribute, *field.exposure(scene, target, "spell"), *sight, *hindrances(who, "attack", "spell"))
    casting = own.test(who, "attack", who.name, Term("Force", force), against, staked)
    return casting, its.test(target, "resist", f"{target.name} resists", attribute, (Term("Force", force),))


def _drain(who: Sheet, spell: Spell, force: int, effort: Effort, kept: int) -> Test:
    """The caster's own resistance, which their wounds do not hinder."""
    staked = stake(who, "magic", effort.pool, who.resist_pool, stat_term(who, "magic"), kept)
    against = (
        Term("half Force", force // 2),
        *nonzero(Term("spell", spell.drain_modifier)),
        *roll_terms(who.effects, "drain"),
    )
    return effort.test(who, "drain", f"{who.name} resists drain", stat_term(who, "willpower"), against, staked)


def _strike(scene: ShadowrunScene, who: Sheet, target: Sheet, damage: Damage, casting: Test, resist: Test) -> str:
    scored = take(scene, casting)
    resisted = take(scene, resist) if scored.successes else Result(0)
    level = spell_level(damage.level, scored, resisted)
    word = attack_log.spell(scene, who, target, scored, resisted, damage.level, level)
    return word if level == MISS else f"{word}, {inflict(scene, target, level, stun=damage.stun, by=who)}"


def _must_be_possible(who: Sheet, targets: Sequence[Sheet]) -> None:
    if not who.spells:
        raise Refusal(f"{who.name} knows no spell. Add one to the sheet with the editor.")
    must_have_bodies(targets)
    must_be_able(who, "attack", targets)
    for target in targets:
        if target.dead:
            raise already_dead(target)


def _warn(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], spell: Spell, force: int) -> None:
    warn_of_targets(scene, who, targets)
    if force > spell.force:
        scene.warn(f"{who.name} knows {spell.name} only at Force {spell.force}")
    if len(targets) > 1 and not spell.area:
        scene.warn(f"{spell.name} is not marked as an area spell")
