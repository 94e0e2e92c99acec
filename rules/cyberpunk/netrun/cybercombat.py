"""`attack`, when either side is ICE."""

from collections.abc import Sequence

from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import attempt
from firefight.rules.cyberpunk.checks.modifiers import situation
from firefight.rules.cyberpunk.combat.damage import hit_each
from firefight.rules.cyberpunk.combat.declaration import AttackArguments, Blow
from firefight.rules.cyberpunk.netrun import sides
from firefight.rules.cyberpunk.netrun.hacking import count_slips, hack
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.cyberpunk.sheet.systems import CyberpunkIce
from firefight.rules.engine import tally
from firefight.rules.engine.attacking import describe_attack
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import joined

_THROUGH_THE_DECK = Spot("body", "through the deck", unarmored=True)


def cybercombat(scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], options: AttackArguments) -> None:
    target = targets[0]
    if len(targets) > 1 or (who.ice and (target.ice or target.jacked_in != who.jacked_in)):
        raise Refusal("ICE fights one decker at a time, inside its own system. Pick another target.")
    if who.ice:
        _ice_attacks(scene, who, who.ice, target, options)
    else:
        _decker_attacks(scene, who, target, options)


def _decker_attacks(scene: CyberpunkScene, who: Sheet, ice: Sheet, options: AttackArguments) -> None:
    if not who.deck and not who.jacked_in:
        raise Refusal(f"{ice.name} is ICE, and {who.name} is no decker. Pick another target.")
    program = "attack" if who.deck and "attack" in who.deck.programs else ""
    hack(scene, who, ice.tag, "attack", program, options.defense, options.named, options.mod, options.luck)


def _ice_attacks(scene: CyberpunkScene, who: Sheet, ice: CyberpunkIce, decker: Sheet, options: AttackArguments) -> None:
    """A hit does its damage past all armor, and then its other effects. An active defense may raise the tally."""
    system = scene.system(who.jacked_in)
    headline = scene.headline(f"{who.name} > {decker.name}")
    describe_attack(scene, who, [decker])
    scene.give_away(who)
    attacker = sides.ice_attack(scene, who, system, situation(scene, options.named, options.mod))
    defender = sides.decker_defense(scene, decker, options.defense, options.defense_mod, options.defense_luck)
    contest = attempt(scene, attacker, defender)
    narration.working(scene, contest, defender.stance)
    narration.hit_or_miss(scene, who, decker, hit=contest.success)
    if contest.success:
        dice = ice.dice
        harm = dice and hit_each(scene, who, [(decker, Blow(parse_dice(dice)))], _THROUGH_THE_DECK)
        tally.ice_strikes(scene, ice, system, decker)
        scene.conclude(headline, joined("HIT", harm), "wound")
    else:
        scene.conclude(headline, "MISS", "plain")
    if defender.stance == "active":
        count_slips(scene, system, contest.answer)
