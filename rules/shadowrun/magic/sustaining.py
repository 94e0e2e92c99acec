"""Sustained spells: taking one up, dropping it, and seeing through one."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from firefight.rules.commands.params import TARGETS
from firefight.rules.commands.weapons import drop_weapon, held_weapons
from firefight.rules.engine import effects
from firefight.rules.engine.telling import tell_state
from firefight.rules.engine.verbs import WHO, Param, ToPlayers, Verb, of_actor
from firefight.rules.fight.effects import Aftereffect, Effect, as_effect
from firefight.rules.fight.report import Term
from firefight.rules.fight.roster import names
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, joined, key, matching, pick
from firefight.rules.shadowrun.checks.options import options_from
from firefight.rules.shadowrun.checks.params import EFFORT, MAGIC
from firefight.rules.shadowrun.checks.phases import spend_action
from firefight.rules.shadowrun.checks.previews import lone_test
from firefight.rules.shadowrun.checks.success_test import stat_term
from firefight.rules.shadowrun.sheet.awakened import Spell, Sustained
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances, marked


def must_have_room(who: Sheet, spell: Spell, targets: Sequence[Sheet]) -> None:
    """A magician sustains up to Sorcery spells. Casting one again on the same people renews it."""
    held = [one for one in who.sustaining if not one.locked and not _renews(one, spell, targets[0])]
    if len(held) >= who.skills.get("sorcery", 0) and not _has_a_lock(who, spell):
        remedy = "Use drop to end one." if held else f'Give them the skill with: set "{who.name}" sorcery 4'
        raise Refusal(f"{who.name} can sustain {counted(len(held), 'spell')} and no more. {remedy}")


def _renews(held: Sustained, spell: Spell, target: Sheet) -> bool:
    return held.spell == spell.name and (spell.area or target.id in held.targets)


def _has_a_lock(who: Sheet, spell: Spell) -> bool:
    locks = sum(focus.kind == "lock" and focus.serves in (None, key(spell.name)) for focus in who.foci)
    return locks > sum(one.locked and one.spell == spell.name for one in who.sustaining)


def take_up(scene: ShadowrunScene, who: Sheet, spell: Spell, target: Sheet, net: int, **healing: Any) -> str:
    """Start sustaining a spell, and describe its effect. An area spell counts once, however many it holds."""
    who = scene.now(who)
    old = next((one for one in who.sustaining if _renews(one, spell, target)), None)
    locked = old.locked if old else _has_a_lock(who, spell)
    targets = tuple(dict.fromkeys((*(old.targets if old else ()), target.id)))
    new = Sustained(spell=spell.name, kind=spell.kind, targets=targets, successes=net, locked=locked, **healing)
    scene.change(who, sustaining=(*(one for one in who.sustaining if one is not old), new))
    effect = _scaled(spell.effect or Aftereffect(name=spell.name), net // spell.per if spell.per else 1)
    effects.give(scene, target, evolve(effect, name=spell.name, source="" if locked else who.id, ends_on=("fight",)))
    return joined(effect.numbers(), effect.mod != 0 and f"{effect.mod:+} to target numbers", effect.notes)


def _scaled(effect: Aftereffect, times: int) -> Effect:
    def most(number: int) -> int:
        return limits.clamped(number * times, limits.RATING)

    tables = {
        name: {word: most(n) for word, n in getattr(effect, name).items()} for name in ("rolls", "against", "stats")
    }
    return evolve(as_effect(effect), mod=most(effect.mod), armor=most(effect.armor), **tables)  # type: ignore[arg-type]


def drop(scene: ShadowrunScene, who: Sheet, spell: str = "") -> None:
    """Dropping a spell takes no action. The name of a weapon drops that instead."""
    weapons = [weapon.name for weapon in who.weapons]
    if spell and matching(spell, weapons) and not matching(spell, [one.spell for one in who.sustaining]):
        drop_weapon(scene, who, pick(spell, weapons, "weapon"))
        return
    if not who.sustaining:
        raise Refusal(f"{who.name} is sustaining nothing. To drop a weapon, name it.")
    name = (
        pick(spell, dict.fromkeys(one.spell for one in who.sustaining), "sustained spell")
        if spell
        else who.sustaining[-1].spell
    )
    scene.headline(f"{who.name} drops {name}")
    let_go(scene, who, [one for one in who.sustaining if one.spell == name])


def let_go(scene: ShadowrunScene, who: Sheet, spells: Sequence[Sustained]) -> None:
    """A healing that was not sustained for long enough is undone."""
    scene.change(who, sustaining=tuple(one for one in scene.now(who).sustaining if one not in spells))
    for spell in spells:
        for target in filter(None, map(scene.encounter.combatant, spell.targets)):
            effects.end(scene, target, [held for held in target.conditions if held.name == spell.spell])
            if spell.turns:
                patient = scene.now(target)
                scene.put(evolve(marked(patient, spell.healed, 0), care=patient.care))
                scene.warn(f"The healing is undone, and {patient.name} has {scene.now(patient).wounds} Physical boxes")
                tell_state(scene, patient)


def keep_up(scene: ShadowrunScene) -> None:
    """After any action: spells end with their caster's consciousness, or when nobody is under them any more."""
    for who in scene.combatants:
        if ending := [one for one in who.sustaining if (who.down and not one.locked) or not _holds_anyone(scene, one)]:
            let_go(scene, who, ending)


def _holds_anyone(scene: ShadowrunScene, spell: Sustained) -> bool:
    return any(who.id in spell.targets and who.has(key(spell.spell)) for who in scene.combatants)


def turns_pass(scene: ShadowrunScene, who: Sheet, turns: int) -> None:
    """A healing that has had its time is permanent."""
    done = [evolve(one, turns=0) for one in who.sustaining if 0 < one.turns <= turns]
    scene.change(who, sustaining=tuple(evolve(one, turns=max(0, one.turns - turns)) for one in who.sustaining))
    for spell in done:
        patients = [one for one in scene.combatants if one.id in spell.targets]
        scene.say(f"{who.name}'s {spell.spell} on {names(patients)} is permanent", tone="good")
    if done:
        let_go(scene, who, done)


def spot(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], **given: Any) -> None:
    target = targets[0]
    hiding = ((caster, one) for caster in scene.combatants for one in caster.sustaining if one.kind == "invisibility")
    caster, spell = next(((caster, one) for caster, one in hiding if target.id in one.targets), (None, None))
    if caster is None or spell is None:
        raise Refusal(f"No spell hides {target.name}. Use check for anything else that is hard to see.")
    headline = scene.headline(f"{who.name} looks for {target.name}")
    spend_action(scene, who)
    against = (Term(spell.spell, 2 * spell.successes), *hindrances(who, "check", "intelligence"))
    seen = lone_test(
        scene, options_from(given).own.test(who, "check", who.name, stat_term(who, "intelligence"), against)
    )
    scene.conclude(headline, "SPOTTED" if seen.successes else "sees nothing", "good" if seen.successes else "plain")
    if seen.successes and who.id not in spell.spotted_by:
        known = evolve(spell, spotted_by=(*spell.spotted_by, who.id))
        scene.change(caster, sustaining=tuple(known if one is spell else one for one in caster.sustaining))


_sustained = of_actor(lambda who: list(dict.fromkeys(spell.spell for spell in who.sustaining)))
_SPELL = Param("spell", "text", "which, if not the last", "optional", options=_sustained)
VERBS = (
    Verb(
        "drop",
        "End a sustained spell, or drop a weapon",
        drop,
        (
            WHO,
            _SPELL._replace(
                help="a spell or a weapon", options=lambda draft: [*_SPELL.options(draft), *held_weapons(draft)]
            ),
        ),
        "D",
        MAGIC,
        offers=(ToPlayers("Drop: {}", each="spell", rank=6),),
        fits=lambda encounter, who: who.sustaining,
        hint=10,
        unhurried=True,
    ),
    Verb("spot", "Look for someone whom a spell hides", spot, (WHO, TARGETS, *EFFORT), "", MAGIC),
)
