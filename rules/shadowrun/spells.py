"""Combat spells, and the drain that follows them."""

from collections.abc import Sequence
from typing import Any

from firefight.rules.errors import Refusal
from firefight.rules.report import Term, nonzero
from firefight.rules.roster import names
from firefight.rules.shadowrun.codes import Damage, level_of, staged
from firefight.rules.shadowrun.monitors import hindrances, inflict
from firefight.rules.shadowrun.pools import COMPLEX, draw, spend_action
from firefight.rules.shadowrun.resisting import MISS, effort, foresee, must_have_bodies, say_net, soak
from firefight.rules.shadowrun.sheet import Run, Sheet
from firefight.rules.shadowrun.test import Result, afford, take


def spell_level(base: int, cast: Result, resist: Result) -> int:
    """A target who is ahead takes nothing. A tie does the base damage, and each 2 net stages it up."""
    if not cast.successes or resist.successes > cast.successes:
        return MISS
    return staged(base, cast.successes - resist.successes)


def cast(scene: Run, who: Sheet, targets: Sequence[Sheet], spell: str = "", force: int = 0, **options: Any) -> None:
    own, resisting, draining = effort(options), effort(options, "resist_"), effort(options, "drain_")
    if not who.spells:
        raise Refusal(f"{who.name} knows no spell. Add one to the sheet with the editor.")
    must_have_bodies(targets)
    known = next((one for one in who.spells if one.name == spell), who.spells[0])
    force, base, magic = force or known.force, level_of(known.damage), Term("Magic", who.stat("magic"))
    headline = scene.headline(f"{who.name} > {names(targets)}, {known.name} at Force {force}")
    spend_action(scene, who, COMPLEX)
    if force > known.force:
        scene.warn(f"{who.name} knows {known.name} at Force {known.force}")
    rating = (Term("Force", force), *draw(scene, who, "magic", own.pool, who.attack_pool, magic))
    will = (
        Term("Willpower", who.stat("willpower")),
        *draw(scene, who, "magic", draining.pool, who.resist_pool, magic),
    )
    drain_tn = (Term("half Force", force // 2), *nonzero(Term("spell", known.drain_modifier)))
    drain = draining.test(who, "drain", f"{who.name} resists drain", will, drain_tn)
    afford(drain._replace(karma=drain.karma + own.karma))

    results = []
    for target in targets:
        attribute = Term(known.target.title(), target.stat(known.target))
        casting = own.test(who, "attack", who.name, rating, (attribute, *hindrances(who)))
        resist = resisting.test(target, "resist", f"{target.name} resists", (attribute,), (Term("Force", force),))
        foresee(
            scene,
            (casting, resist),
            lambda c, r: spell_level(base, c, r),
            stun=known.stun,
            pools=("magic", None),
            cap=magic.value,
        )
        own = own._replace(karma=0)
        scored = take(scene, casting)
        resisted = take(scene, resist) if scored.successes else Result(0)
        level = spell_level(base, scored, resisted)
        scene.tell(f"{who.name}'s spell {'fails against' if level == MISS else 'hits'} {target.name}", who, target)
        result = "RESISTED" if scored.successes else "FAILS"
        if level != MISS:
            scene.score("hits", 1, who, target)
            say_net(scene, scored, resisted, base, level)
            result = inflict(scene, target, level, stun=known.stun, by=who)
        results.append(f"{target.name} " * (len(targets) > 1) + result)
    toll = soak(scene, drain, Damage(0, level_of(known.drain), stun=force <= magic.value))
    scene.conclude(headline, f"{'; '.join(results)}; {'no drain' if toll == 'no damage' else f'drain {toll}'}", "wound")
