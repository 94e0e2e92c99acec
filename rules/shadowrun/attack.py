"""Which rule an attack follows: the weapon and the target decide."""

from collections.abc import Callable, Sequence
from typing import Any

from firefight.rules.commands.attacks import WEAPON_USED, attack_verb
from firefight.rules.commands.params import NAMED, SPLIT, in_the_flesh, with_a_gun
from firefight.rules.engine.attacking import each_attacker
from firefight.rules.engine.verbs import MOD, Draft, Param, Shortcut, fixed
from firefight.rules.schema.errors import Unable
from firefight.rules.shadowrun.aftermath import follow_up
from firefight.rules.shadowrun.checks.battlefield import COVER
from firefight.rules.shadowrun.checks.options import options_from
from firefight.rules.shadowrun.checks.params import FALLBACK, KARMA, POOL, REROLLS, RESIST, RESIST_POOL, TN, for_test
from firefight.rules.shadowrun.combat.blasts import throw
from firefight.rules.shadowrun.combat.melee import melee
from firefight.rules.shadowrun.combat.ranged import shoot, usual_bullets
from firefight.rules.shadowrun.combat.weapons import COMBAT_POOL, DISTANCE, RANGE
from firefight.rules.shadowrun.magic.astral import astral_combat, is_astral_fight
from firefight.rules.shadowrun.magic.spirits import join_the_fight
from firefight.rules.shadowrun.matrix.cybercombat import SUPPRESS, cybercombat
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet


def attack(scene: ShadowrunScene, who: Sequence[Sheet], targets: Sequence[Sheet], **given: Any) -> None:
    options = options_from(given)

    def by(attacker: Sheet, at: list[Sheet]) -> None:
        weapon = attacker.weapon(options.weapon)
        if attacker.ice or any(target.ice for target in at):
            cybercombat(scene, attacker, at, options)
        elif len(at) == 1 and is_astral_fight(attacker, at[0]):
            astral_combat(scene, attacker, at[0], options)
        elif attacker.vehicle and weapon.melee:
            raise Unable(f"{attacker.name} has no mounted weapon. Attack with someone in it.")
        elif weapon.is_blast:
            throw(scene, attacker, at, weapon, options)
        elif not weapon.melee:
            shoot(scene, attacker, at, options)
        elif len(at) > 1 or (options.bullets or 1) > 1:
            raise Unable(f"{attacker.name}'s {weapon.name} strikes one target once. Attack again for another blow.")
        else:
            melee(scene, attacker, at[0], options)
        join_the_fight(scene, attacker)
        follow_up(scene)

    first = who[0].weapon(options.weapon)
    one_each = len(targets) > (options.bullets or 1) and not (options.mode or first.is_blast or first.choke)
    each_attacker(scene, who, targets, by, split=options.split or one_each)


def _up_to(rounds: int) -> Callable[[Draft], int]:
    return lambda draft: min(rounds, draft.weapon.shots_left or rounds)


def _usual_burst(draft: Draft) -> str:
    return str(usual_bullets(draft.weapon)) if draft.weapon.is_burst_only else ""


def _most_bullets(draft: Draft) -> int:
    modes = draft.weapon.modes
    return _up_to(tables.MOST_ROUNDS if "FA" in modes or not modes else 3 if "BF" in modes else 1)(draft)


_BULLETS = Param("bullets", "number", "1, a burst of 3, or full auto up to 10", key="n", low=1, high=tables.MOST_ROUNDS)
_MODE = Param("mode", "choice", "the fire mode, if not as the bullets say", options=fixed("single", "burst", "auto"))
_PARAMS = (
    *(COMBAT_POOL, WEAPON_USED, RANGE, _BULLETS._replace(most=_most_bullets, applies=with_a_gun, assumed=_usual_burst)),
    *(RESIST_POOL, NAMED, MOD, KARMA, FALLBACK),
    Param("called", "flag", "+4 for one more damage level", key="c", applies=in_the_flesh),
    *(_MODE._replace(applies=with_a_gun), TN, REROLLS, DISTANCE._replace(applies=with_a_gun), *RESIST),
    *(one._replace(applies=in_the_flesh) for one in for_test("defense", "d", POOL, KARMA, FALLBACK, MOD)),
    SPLIT,
    COVER._replace(help="in place of the field's", place="named", assumed="", applies=with_a_gun),
    Param("shares", "word", "the rounds for each target, such as 4,3", applies=with_a_gun),
    Param("stun", "flag", "in astral combat: do Stun damage", applies=lambda draft: draft.who.sees_astrally),
    SUPPRESS._replace(applies=lambda draft: not in_the_flesh(draft)),
)
_FIRE_MODES = (
    Shortcut("s", "single", "bullets", _up_to(1)),
    Shortcut("b", "burst", "bullets", _up_to(3)),
    Shortcut("f", "full auto", "bullets", _up_to(tables.MOST_ROUNDS)),
)
_ASKS = ("bullets", "pool", "karma", "called")
ATTACK = attack_verb(
    "Shoot or strike, through to the boxes", attack, *_PARAMS, asks=_ASKS, shortcuts=_FIRE_MODES, by_drone=True
)
