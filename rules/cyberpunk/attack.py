"""Which rule an attack follows: the weapon, the move and the target decide."""

from collections.abc import Sequence
from typing import Any

from firefight.rules.commands.attacks import WEAPON_USED, attack_verb
from firefight.rules.commands.params import NAMED, SPLIT, TARGETS, in_the_flesh, with_a_gun
from firefight.rules.cyberpunk.checks.modifiers import LUCK
from firefight.rules.cyberpunk.combat.blasts import blast
from firefight.rules.cyberpunk.combat.declaration import (
    BULLETS,
    COVER,
    RANGE,
    AttackArguments,
    most_bullets,
    weapon_for,
)
from firefight.rules.cyberpunk.combat.fighting import combat_of
from firefight.rules.cyberpunk.combat.grappling import escape, is_in_melee, wrestle
from firefight.rules.cyberpunk.netrun.cybercombat import cybercombat
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.locations import LOCATIONS
from firefight.rules.engine.attacking import each_attacker
from firefight.rules.engine.verbs import MOD, WHO, Param, Shortcut, ToPlayers, Verb, fixed
from firefight.rules.schema.errors import Unable


def attack(scene: CyberpunkScene, who: Sequence[Sheet], targets: Sequence[Sheet], **typed: Any) -> None:
    options = AttackArguments(**typed)

    def by(attacker: Sheet, at: list[Sheet]) -> None:
        if attacker.is_vehicle:
            raise Unable(f"{attacker.name} is a vehicle. Attack with someone in it, or use ram.")
        if attacker.ice or any(target.ice for target in at):
            cybercombat(scene, attacker, at, options)
        elif options.move in tables.GRAPPLING:
            wrestle(scene, attacker, at, options)
        elif (weapon := weapon_for(attacker, options)).area:
            told = {name: typed[name] for name in ("range", "named", "mod", "luck") if name in typed}
            told = told if scene.settings.roll_throws else {}  # the form fills in a range for any weapon
            blast(scene, attacker, at, weapon.name, cover=options.cover, **told)
        else:
            combat_of(scene).shoot_or_strike(scene, attacker, at, options)

    if options.move == "escape":  # being held is no bar to this one
        escape(scene, who[0], **{name: typed[name] for name in ("named", "mod", "luck") if name in typed})
        return
    one_each = len(targets) > options.bullets and not (options.mode or who[0].weapon(options.weapon).area)
    each_attacker(scene, who, targets, by, split=options.split or one_each)


def grapple(scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], move: str = "grapple", **typed: Any) -> None:
    attack(scene, [who], targets, move=move, **typed)


_MOVE = Param(
    "move",
    "choice",
    "a kick or a grappling move",
    options=fixed("strike", "kick", *tables.GRAPPLING),
    applies=in_the_flesh,
)
_CALLED = Param("called", "word", "a called shot's location", key="h", options=fixed(*LOCATIONS), applies=in_the_flesh)
_DEFENSE = (
    Param("defense-mod", "number", "a modifier on the defense", once=True),
    Param("defense-luck", "number", "Luck on a defense that is rolled", low=0, once=True),
)
_FIRE_MODES = (
    Shortcut("s", "single", "bullets", lambda draft: 1),
    Shortcut("b", "burst", "bullets", lambda draft: 3),
    Shortcut("f", "full auto", "bullets", most_bullets),
)


def attack_with(own: Param) -> Verb:
    """Build the attack verb around the one parameter that a rule set adds."""
    bullets = BULLETS._replace(applies=with_a_gun)
    params = (bullets, WEAPON_USED, RANGE, own, COVER, _CALLED, NAMED, MOD, LUCK, *_DEFENSE, SPLIT, _MOVE)
    text = "Shoot or strike, through to the saves"
    return attack_verb(text, attack, *params, asks=("bullets", "luck", "called"), shortcuts=_FIRE_MODES)


_GRAPPLE = (WHO, TARGETS, _MOVE._replace(key="v", options=fixed(*tables.GRAPPLING[:-1])), MOD, LUCK)
VERBS = (
    Verb(
        "grapple",
        "Get a grip; or hold, choke, throw, sweep or disarm",
        grapple,
        _GRAPPLE,
        "G",
        offers=(ToPlayers("Grapple", ("targets", "move", "luck"), or_another="move"),),
        fits=is_in_melee,
    ),
)
