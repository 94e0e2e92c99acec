"""Casting any spell: one test for all its targets, each one's resistance, and then the drain."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from firefight.rules.commands.params import AT, TARGETS, enemies_first, friends_first, last_used
from firefight.rules.engine.attacking import already_dead, must_see
from firefight.rules.engine.blasts import caught, centre_of, warn_of_radius
from firefight.rules.engine.effects import must_be_able
from firefight.rules.engine.verbs import MOD, ONLY, WHO, Draft, Param, ToPlayers, Verb, of_actor
from firefight.rules.fight.effects import roll_terms
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.place import Place
from firefight.rules.fight.report import Line, Term, nonzero, total
from firefight.rules.fight.roster import names
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, key, whole_number
from firefight.rules.shadowrun.checks import attack_log, battlefield, previews
from firefight.rules.shadowrun.checks.odds import certain
from firefight.rules.shadowrun.checks.options import options_from
from firefight.rules.shadowrun.checks.params import FALLBACK, KARMA, REROLLS, RESIST, RESIST_POOL, TN, for_test, pool_of
from firefight.rules.shadowrun.checks.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.checks.success_test import Result, Test, allow, stat_term, take, take_once
from firefight.rules.shadowrun.combat.damage_resistance import must_have_bodies, soak
from firefight.rules.shadowrun.magic import spell_defense
from firefight.rules.shadowrun.magic.spells import KINDS, Casting
from firefight.rules.shadowrun.sheet.awakened import Spell
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances
from firefight.rules.shadowrun.sheet.damage_codes import Damage
from firefight.rules.shadowrun.sheet.pools import Stake, stake


def cast(
    scene: ShadowrunScene,
    who: Sheet,
    targets: Sequence[Sheet] = (),
    spell: str = "",
    force: int = 0,
    radius: int | None = None,
    focus: int | None = None,
    drain_focus: int = 0,
    hasten: int = 0,
    unseen: bool = False,
    **given: Any,
) -> None:
    options, known = options_from(given), _known(who, spell)
    kind, magic = KINDS[known.kind], stat_term(who, "magic")
    casting = Casting(who, known, force or known.force, options, hasten, unseen)
    centre = centre_of(scene.encounter, who, targets, options.at) if targets or options.at or kind.hostile else None
    metres = (magic.value if radius is None else radius) if known.area else -1
    if options.at and not (targets or known.area):
        raise Refusal(f"{known.name} is no area spell, so it is not cast at a place. Name its target.")
    within = caught(scene, targets, centre, metres, only=options.only or not kind.hostile) or [who]
    safe = [one for one in within if known.area and _why_safe(scene, casting, one)]
    if not targets or any(one not in safe for one in targets):
        targets = [one for one in within if one not in safe] or within
    _must_be_possible(scene, casting, targets)
    headline = attack_log.opening(scene, who, targets, f"{known.name} at Force {casting.force}")
    spend_action(scene, who, COMPLEX)
    _warn(scene, casting, within, centre, metres)
    if safe:
        scene.say(f"Unseen or out of reach, and so passed over: {names(safe)}")

    staked = stake(who, "magic", options.own.pool, who.attack_pool, magic, kept=options.drain.pool or 0)
    on_casting, on_drain = _focus_dice(scene, who, known, focus, drain_focus)
    totem = Term("totem", max(-staked.dice, who.totem.get(category_of(known), 0)))
    helps = (totem, Term("focus", on_casting), _reshaping(casting, magic.value, metres))
    tests = [_casting_test(scene, casting, target, staked)._replace(helps=helps) for target in targets]
    resists = spell_defense.added(scene, who, [kind.resistance(scene, casting, target) for target in targets])
    drain = _drain(casting, kept=staked.dice)._replace(helps=(Term("focus", on_drain),))
    toll = Damage(0, kind.drain(casting, targets), stun=casting.force <= magic.value and who.astral != "projecting")
    allow(scene, tests[0], drain, *filter(None, resists))
    if scene.previewing:
        mode = scene.settings.tests
        promise = kind.promise(casting, targets[0], certain(tests[0], mode)) if targets else ""
        lines = (Line(outcome=promise, tone="good"),) if promise else ()
        kind.foresee(scene, casting, tests, resists, *lines, previews.of_drain(drain, toll, mode))

    together = take_once(scene, tests) if known.area else []
    results = []
    for number, (target, test, resist) in enumerate(zip(targets, tests, resists, strict=True)):
        # One casting covers every target: its pool is paid once, and its Karma goes to the first.
        paid = test._replace(stake=Stake(staked.dice), karma=0) if number else test
        scored = together[number] if together else take(scene, paid)
        resisted = spell_defense.resist(scene, who, resist) if resist and scored.successes else Result(0)
        results.append(kind.lands(scene, casting, scene.now(target), scored, resisted))
    drained = soak(scene, drain, toll)
    attack_log.closing(scene, headline, targets, results, "no drain" if drained == "no damage" else f"drain {drained}")


def category_of(spell: Spell) -> str:
    return spell.category or KINDS[spell.kind].category


def _known(who: Sheet, name: str) -> Spell:
    if not who.spells:
        raise Refusal(f"{who.name} knows no spell. Add one to the sheet with the editor.")
    return next((one for one in who.spells if one.name == name), who.spells[0])


def _casting_test(scene: ShadowrunScene, casting: Casting, target: Sheet, staked: Stake) -> Test:
    """Force + Magic Pool. Cover and visibility hinder a spell at a foe."""
    who, own, kind = casting.who, casting.options.own, KINDS[casting.spell.kind]
    sight = battlefield.sight_of(scene, who, target) if kind.hostile else ()
    number = kind.target_number(casting, target) if casting.spell.tn is None else Term("spell", casting.spell.tn)
    hidden = (*battlefield.exposure(scene, target, "spell"), *sight) if kind.hostile else ()
    against = (number, *hidden, *hindrances(who, "attack" if kind.hostile else "", "spell"))
    return own.test(who, "attack", who.name, Term("Force", casting.force), against, staked)


def _reshaping(casting: Casting, usual: int, metres: int) -> Term:
    """The caster gives up one die for each metre added to the radius, and two for each metre taken off."""
    dice = 0 if metres < 0 else metres - usual if metres > usual else 2 * (usual - metres)
    if dice > casting.force:
        raise Refusal(f"A radius of {metres} m costs {dice} dice, which is over the Force. Keep it nearer {usual} m.")
    return Term(f"radius {metres} m", -dice)


def _focus_dice(scene: ShadowrunScene, who: Sheet, spell: Spell, asked: int | None, for_drain: int) -> tuple[int, int]:
    """A spell focus is a pool of its own. Unless told otherwise, all that the drain leaves goes into the casting."""
    fitting = [
        one for one in who.foci if one.kind == "spell" and one.serves in (None, key(spell.name), category_of(spell))
    ]
    left = sum(max(0, one.rating - one.spent) for one in fitting)
    asked = max(0, left - for_drain) if asked is None else asked
    if (owed := asked + for_drain) > left:
        raise Refusal(f"{who.name}'s foci have {counted(left, 'die', 'dice')} left for {spell.name}. Ask for no more.")
    foci = []
    for one in who.foci:
        paid = min(owed, max(0, one.rating - one.spent)) if one in fitting else 0
        foci.append(evolve(one, spent=one.spent + paid))
        owed -= paid
    scene.change(who, foci=tuple(foci))
    return asked, for_drain


def _drain(casting: Casting, kept: int) -> Test:
    """The caster's own resistance, which neither their wounds nor their other spells hinder."""
    who, effort = casting.who, casting.options.drain
    staked = stake(who, "magic", effort.pool, who.resist_pool, stat_term(who, "magic"), kept)
    modifiers = (*nonzero(Term("spell", casting.spell.drain_modifier)), *roll_terms(who.effects, "drain"))
    against = (Term("half Force", casting.force // 2), *modifiers)
    return effort.test(who, "drain", f"{who.name} resists drain", stat_term(who, "willpower"), against, staked)


def _must_be_possible(scene: ShadowrunScene, casting: Casting, targets: Sequence[Sheet]) -> None:
    who, kind = casting.who, KINDS[casting.spell.kind]
    must_have_bodies(targets)
    must_be_able(scene, who, "attack" if kind.hostile else "act", targets if kind.hostile else ())
    for target in targets:
        if target.dead:
            raise already_dead(target)
        if why := _why_safe(scene, casting, target):
            raise Refusal(why)
    kind.check(scene, casting, targets)


def _why_safe(scene: ShadowrunScene, casting: Casting, target: Sheet) -> str:
    who, by_sight = casting.who, KINDS[casting.spell.kind].hostile and casting.options.own.tn is None
    if who.only_astral and not target.sees_astrally:
        return f"{who.name} is astral, and cannot reach {target.name}. Pick someone who is open to it."
    if target.spirit and target.only_astral and not who.sees_astrally:
        return f"{target.name} is astral, and {who.name} cannot see it. Use perceive first."
    if by_sight and total(battlefield.sight_of(scene, who, target)) >= battlefield.UNSEEN:
        return f"{who.name} cannot see {target.name}, and the unseen are safe from spells. To cast anyway, give tn=."
    return ""


def _warn(scene: ShadowrunScene, casting: Casting, targets: Sequence[Sheet], centre: Place | None, metres: int) -> None:
    who, spell = casting.who, casting.spell
    if KINDS[spell.kind].hostile:
        warn_of_radius(scene, who, targets, centre, metres, spell.name if who.crew else "a spell", loud=False)
    else:
        for target in targets:
            must_see(scene, who, target)
    if casting.force > spell.force:
        scene.warn(f"{who.name} knows {spell.name} only at Force {spell.force}")
    if len(targets) > 1 and not spell.area:
        scene.warn(f"{spell.name} is not marked as an area spell")


_spells = of_actor(lambda who: [spell.name for spell in who.spells])
_last_spell = last_used("spell", _spells)


def _spell_in(draft: Draft) -> Spell:
    return _known(draft.who, draft.word("spell") or _last_spell(draft))


def _is_benign(draft: Draft) -> bool:
    return bool(draft.who.spells) and not KINDS[_spell_in(draft).kind].hostile


def _targets(draft: Draft) -> Sequence[Combatant]:
    return friends_first(draft) if _is_benign(draft) else enemies_first(draft)


def _radius(draft: Draft) -> float:
    """A spell that has no area takes in nobody else."""
    if not _spell_in(draft).area:
        return -1
    return whole_number(draft.word("radius")) if draft.word("radius") else draft.who.boosted("magic")


_POOL = pool_of("magic", lambda draft: draft.who.boosted("magic"))
_CAST = (
    *(WHO, TARGETS._replace(place="optional", help="at whom, if not at themselves", among=_targets), _POOL),
    Param(
        "spell",
        "choice",
        "which spell",
        key="s",
        options=_spells,
        assumed=lambda draft: "".join(_spells(draft)[:1]),
        likely=_last_spell,
    ),
    Param(
        "force",
        "number",
        "if not the Force that it is known at",
        key="f",
        low=1,
        most=lambda draft: _spell_in(draft).force,
    ),
    *for_test("drain", "d", _POOL, KARMA, FALLBACK),
    *(MOD, KARMA, FALLBACK, TN, REROLLS, *RESIST, RESIST_POOL._replace(key=""), AT, ONLY),
    Param("radius", "number", "of an area spell in metres, for some of its dice", key="r", low=0),
    Param("focus", "number", "a spell focus's dice for the casting, if not all", low=0),
    Param("drain-focus", "number", "a spell focus's dice for the drain", low=0),
    Param(
        "hasten",
        "number",
        "a healing's successes that go on making it permanent sooner",
        low=0,
        most=lambda draft: _spell_in(draft).force,
        applies=lambda draft: draft.who.spells and _spell_in(draft).kind == "healing",
        title="Successes to hasten it",
    ),
    Param("unseen", "flag", "what a detection spell looks for is out of sight"),
)
_OFFER = ToPlayers(
    "Cast: {}", ("targets", "force", "pool", "karma", "drain-pool", "hasten"), "spell", helps=_is_benign, rank=1
)
VERBS = (
    Verb(
        "cast",
        "A spell of any kind, and its drain",
        cast,
        _CAST,
        "S",
        offers=(_OFFER,),
        fits=lambda _, who: who.spells,
        hint=9,
        repeats=True,
        unhurried=True,
        radius=_radius,
    ),
)
