"""Combat spells, and the drain that follows them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from firefight.rules.engine.attacking import already_dead
from firefight.rules.fight.report import Line, Term, nonzero
from firefight.rules.fight.roster import names
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.combat.damage_resistance import conclude, must_have_bodies, say_net, soak
from firefight.rules.shadowrun.condition_monitors import harm_text, hindrances, inflict
from firefight.rules.shadowrun.damage_codes import MISS, Damage, level_of, staged
from firefight.rules.shadowrun.odds import certain
from firefight.rules.shadowrun.options import Effort, options_from
from firefight.rules.shadowrun.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.pools import Stake, stake
from firefight.rules.shadowrun.previews import Exchange, foresee
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet, Spell
from firefight.rules.shadowrun.success_test import Result, Test, allow, stat_term, take


def spell_level(base: int, cast: Result, resist: Result) -> int:
    """Unlike a bullet, a spell is never staged down: it works in full, or not at all."""
    if not cast.successes or resist.successes > cast.successes:
        return MISS
    return staged(base, cast.successes - resist.successes)


def _miss(cast: Result, resist: Result) -> str:
    return "resisted" if cast.successes else "a failure"


def cast(
    scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], spell: str = "", force: int = 0, **given: Any
) -> None:
    if not who.spells:
        raise Refusal(f"{who.name} knows no spell. Add one to the sheet with the editor.")
    must_have_bodies(targets)
    for target in targets:
        if target.dead:
            raise already_dead(target)
    options, known = options_from(given), next((one for one in who.spells if one.name == spell), who.spells[0])
    force, magic = force or known.force, stat_term(who, "magic")
    headline = scene.headline(f"{who.name} > {names(targets)}, {known.name} at Force {force}")
    spend_action(scene, who, COMPLEX)
    if force > known.force:
        scene.warn(f"{who.name} knows {known.name} only at Force {known.force}")

    if len(targets) > 1 and not known.area:
        scene.warn(f"{known.name} is not marked as an area spell")

    staked = stake(who, "magic", options.own.pool, who.attack_pool, magic, kept=options.drain.pool or 0)
    drain = _drain(who, known, force, options.drain, kept=staked.dice)
    toll = Damage(0, level_of(known.drain), stun=force <= magic.value)
    # One casting covers every target: its pool is paid once, and its Karma goes to the first.
    first = _exchange(who, targets[0], known, force, staked, options.own, options.resist)
    paid, plain = Stake(staked.dice), options.own._replace(karma=0)
    exchanges = [first, *(_exchange(who, target, known, force, paid, plain, options.resist) for target in targets[1:])]
    allow(scene, first.tests[0], drain, *(exchange.tests[1] for exchange in exchanges))
    foresee(scene, exchanges, _foreseen_drain(drain, toll, scene.settings.tests))

    results = [_strike(scene, who, target, known, one) for target, one in zip(targets, exchanges, strict=True)]
    drained = soak(scene, drain, toll)
    conclude(scene, headline, targets, results, "no drain" if drained == "no damage" else f"drain {drained}")


def _exchange(who: Sheet, target: Sheet, spell: Spell, force: int, staked: Stake, own: Effort, its: Effort) -> Exchange:
    """Force + Magic Pool against the attribute, and the attribute alone against Force."""
    attribute = stat_term(target, spell.target)
    casting = own.test(who, "attack", who.name, Term("Force", force), (attribute, *hindrances(who)), staked)
    resist = its.test(target, "resist", f"{target.name} resists", attribute, (Term("Force", force),))
    return Exchange((casting, resist), partial(spell_level, level_of(spell.damage)), spell.stun, _miss)


def _drain(who: Sheet, spell: Spell, force: int, effort: Effort, kept: int) -> Test:
    """The caster's own resistance, which their wounds do not hinder."""
    staked = stake(who, "magic", effort.pool, who.resist_pool, stat_term(who, "magic"), kept)
    against = (Term("half Force", force // 2), *nonzero(Term("spell", spell.drain_modifier)))
    return effort.test(who, "drain", f"{who.name} resists drain", stat_term(who, "willpower"), against, staked)


def _foreseen_drain(drain: Test, toll: Damage, mode: str) -> Line:
    result = certain(drain, mode)
    outcome = harm_text(staged(toll.level, -result.successes), stun=toll.stun) if result else ""
    return Line(drain.label, drain.rating_terms, drain.tn_terms, outcome)


def _strike(scene: ShadowrunScene, who: Sheet, target: Sheet, spell: Spell, exchange: Exchange) -> str:
    casting, resist = exchange.tests
    scored = take(scene, casting)
    resisted = take(scene, resist) if scored.successes else Result(0)
    level = exchange.level(scored, resisted)
    scene.tell(f"{who.name}'s spell {'fails against' if level == MISS else 'hits'} {target.name}", who, target)
    if level == MISS:
        return "RESISTED" if scored.successes else "FAILS"
    scene.score("hits", 1, who, target)
    say_net(scene, scored, resisted, level_of(spell.damage), level)
    return f"HIT, {inflict(scene, target, level, stun=spell.stun, by=who)}"
