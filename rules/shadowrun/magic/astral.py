"""Astral space: perceiving, projecting, manifesting, and astral combat."""

from collections.abc import Callable

from attrs import evolve

from firefight.rules.engine.attacking import turn_on
from firefight.rules.engine.verbs import WHO, ToPlayers, Verb
from firefight.rules.fight.report import Term
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.checks import attack_log, previews
from firefight.rules.shadowrun.checks.options import Effort, Options
from firefight.rules.shadowrun.checks.params import MAGIC
from firefight.rules.shadowrun.checks.phases import COMPLEX, put_off, spend_action
from firefight.rules.shadowrun.checks.success_test import Test, allow, no_test, skill_term, stat_term, take
from firefight.rules.shadowrun.combat.damage_resistance import soak
from firefight.rules.shadowrun.combat.melee import attacker_lands, blow_level
from firefight.rules.shadowrun.magic import sustaining
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances
from firefight.rules.shadowrun.sheet.damage_codes import Damage, Staging, staged
from firefight.rules.shadowrun.sheet.pools import stake, standing_choice
from firefight.rules.shadowrun.sheet.tables import MELEE_SKILLS

CROSSING = 20
"""Phases until the next action, after a return to the body or a spirit's manifesting."""


def perceive(scene: ShadowrunScene, who: Sheet) -> None:
    _must_be_a_magician(who)
    if who.astral == "projecting":
        raise Refusal(f"{who.name} is projecting. Use project to return.")
    outcome = (
        "sees as others do" if who.astral else "perceives astrally: +2 on physical tasks, and open to astral attack"
    )
    scene.headline(who.name, outcome=outcome)
    spend_action(scene, who)
    scene.change(who, astral=None if who.astral else "perceiving")


def project(scene: ShadowrunScene, who: Sheet) -> None:
    """Projecting is a complex action that ends all sustaining. The same command returns the magician to the body."""
    _must_be_a_magician(who)
    back = who.astral == "projecting"
    scene.headline(
        f"{who.name} {'returns to the body' if back else 'projects'}", outcome="" if back else "the body lies helpless"
    )
    spend_action(scene, who, COMPLEX)
    scene.change(who, astral=None if back else "projecting")
    scene.tell(f"{who.name} {'stirs' if back else 'goes limp'}", who)
    if back:
        put_off(scene, who, CROSSING)
    else:
        sustaining.let_go(scene, who, [spell for spell in who.sustaining if not spell.locked])


def manifest(scene: ShadowrunScene, who: Sheet) -> None:
    if who.spirit is None:
        raise Refusal(f"{who.name} is no spirit. Use project or perceive.")
    taking = not who.spirit.manifest
    scene.headline(f"{who.name} {'manifests' if taking else 'goes astral'}")
    spend_action(scene, who)
    scene.change(who, spirit=evolve(who.spirit, manifest=taking))
    scene.tell(f"{who.name} {'appears' if taking else 'fades'}", who)
    if taking:
        put_off(scene, who, CROSSING)


def _must_be_a_magician(who: Sheet) -> None:
    if not who.stats.get("magic"):
        raise Refusal(f"{who.name} has no Magic. For a spirit, use manifest.")


def is_astral_fight(who: Sheet, target: Sheet) -> bool:
    """A fight is astral if both see astrally and at least one of them is only astral."""
    return who.sees_astrally and target.sees_astrally and (who.only_astral or target.only_astral)


def astral_combat(scene: ShadowrunScene, who: Sheet, target: Sheet, options: Options) -> None:
    """Astral combat follows the melee rules. Willpower resists, with no armor, and the body takes the boxes."""
    headline = attack_log.opening(scene, who, [target], "astral combat")
    turn_on(scene, who, [target], "an astral blow")
    spend_action(scene, who, COMPLEX)
    blow, counter = _blow(who, stun=options.stun), _blow(target, stun=False)
    attack, defense = _swing(who, "attack", options.own), _swing(target, "defense", options.defense)
    resist = _resistance(target, blow, options.resist, kept=defense.stake.dice)
    allow(scene, attack, defense, resist)
    previews.foresee(scene, [previews.of_melee(attack, defense, resist, blow, counter, blow_level)])

    struck, parried = take(scene, attack), take(scene, defense)
    if attacker_lands(struck, parried):
        winner, loser, word = who, target, "HIT,"
    elif parried.successes:
        winner, loser, word = target, who, f"COUNTERED, {who.name} takes"
        blow, resist = counter, _resistance(scene.now(who), counter, Effort())
    else:
        attack_log.miss(scene, headline, who, target, "no blow lands")
        return
    fewer, more = sorted((struck.successes, parried.successes))
    net = more - fewer
    arriving = blow._replace(level=staged(blow.level, net))
    attack_log.blow(scene, winner, loser, blow, (more, fewer), arriving.level)
    harm = soak(scene, resist, arriving, winner, staging=Staging(blow.level, net, 0))
    attack_log.closing(scene, headline, [loser], [f"{word} {harm}"])


def _blow(who: Sheet, *, stun: bool) -> Damage:
    """(Charisma)L, or with a weapon focus (Charisma + half its rating)M, and a spirit's (Force)M."""
    if who.spirit:
        return Damage(who.force, 2, stun)
    focus = _weapon_focus(who)
    return Damage(who.boosted("charisma") + focus // 2, 2 if focus else 1, stun)


def _weapon_focus(who: Sheet) -> int:
    return max((focus.rating for focus in who.foci if focus.kind == "weapon"), default=0)


def _swing(who: Sheet, kind: str, effort: Effort) -> Test:
    """Sorcery or a melee skill, with the Astral Pool. Here all of a spirit's attributes are its Force."""
    if who.down:
        return no_test(who, kind, "cannot fight", "helpless")
    skill = (
        Term("Force", who.force)
        if who.spirit
        else max((skill_term(who, name) for name in ("sorcery", *MELEE_SKILLS)), key=lambda term: term.value)
    )
    against = (who.settings.term("melee", "melee"), *hindrances(who, kind, "astral"))
    test = effort.test(
        who,
        kind,
        who.name + (" parries" if kind == "defense" else ""),
        skill,
        against,
        stake(who, "astral", effort.pool, standing_choice(who, kind), skill),
    )
    return test._replace(helps=(Term("focus", _weapon_focus(who)),))


def _resistance(who: Sheet, blow: Damage, effort: Effort, kept: int = 0) -> Test:
    staked = stake(who, "astral", effort.pool, who.resist_pool, kept=kept)
    return effort.test(
        who, "resist", f"{who.name} resists {blow}", stat_term(who, "willpower"), (Term("Power", blow.power),), staked
    )


def _verb(name: str, text: str, run: Callable[..., None], offer: str, suits: Callable[[Sheet], object]) -> Verb:
    return Verb(name, text, run, (WHO,), "", MAGIC, offers=(ToPlayers(offer),), suits=suits)


VERBS = (
    _verb("perceive", "See astrally, or stop", perceive, "Astral sight", lambda who: who.stats.get("magic")),
    _verb("project", "Leave the body, or return to it", project, "Project", lambda who: who.stats.get("magic")),
    _verb("manifest", "A spirit takes a body, or gives it up", manifest, "Manifest, or fade", lambda who: who.spirit),
)
