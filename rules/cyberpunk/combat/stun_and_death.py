"""Stun saves and death saves: roll at or under the number."""

from collections.abc import Sequence

from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Save, Sheet
from firefight.rules.cyberpunk.sheet.wounds import is_mortal
from firefight.rules.engine.dice import dice_terms
from firefight.rules.engine.telling import tell_state
from firefight.rules.engine.verbs import ANYONE, BOXES_AND_SAVES, Param, Verb, fixed
from firefight.rules.fight.report import total
from firefight.rules.schema import limits
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.errors import Refusal


def stun_save(scene: CyberpunkScene, who: Sheet, modifier: int = 0) -> None:
    results = ("recovers" if who.stunned else "stays up", "still stunned" if who.stunned else "STUNNED")
    scene.change(who, stunned=not _roll_save(scene, who, "stun", modifier, results))


def death_save(scene: CyberpunkScene, who: Sheet, modifier: int = 0) -> None:
    scene.change(who, dead=not _roll_save(scene, who, "death", modifier, ("lives", "DEAD")))


def _roll_save(scene: CyberpunkScene, who: Sheet, kind: Save, modifier: int, results: tuple[str, str]) -> bool:
    number = who.save_number(kind, modifier)
    dice, needed = parse_dice(scene.settings.save_die), total(number)
    text = f"{who.name}'s {kind} save"
    if needed < 1:
        scene.say(text, number, outcome=f"too low to roll, {results[1]}", tone="bad")
        return False
    faces = scene.roll(who, kind, dice.sides, f"{kind} save, {needed} or under", total_will_do=True)
    terms = dice_terms(dice, faces)
    passed = total(terms) <= needed
    scene.say(text, terms, number, results[not passed], "good" if passed else "bad")
    return passed


def call_for_save(scene: CyberpunkScene, who: Sequence[Sheet], kind: str) -> None:
    saving = [one for one in who if one.is_person and not one.dead]
    if not saving:
        raise Refusal(f"{who[0].name} has no save to make. Pick someone alive.")
    for one in saving:
        scene.headline(f"{one.name} is called on to save")
        (death_save if kind == "death" else stun_save)(scene, one)
        tell_state(scene, one)


def saves_after_hits(scene: CyberpunkScene, before: Sheet, *, lost_limb: bool, shock: int | None) -> None:
    """All the hits since `before` bring at most one death save, and then at most one stun save."""
    who = scene.now(before)
    wounded = who.wounds > before.wounds
    if not who.dead and wounded and (is_mortal(who) or lost_limb):
        death_save(scene, who)
    who = scene.now(who)
    new_row = who.row(who.wounds + who.stun) > before.row(before.wounds + before.stun)
    if not (who.dead or who.stunned) and (wounded or new_row or shock is not None):
        stun_save(scene, who, shock or 0)


def saves_due(who: Sheet) -> tuple[Save, ...]:
    if not (who.stunned or who.badly_hurt):
        return ()
    due: dict[Save, bool] = {"death": is_mortal(who) and not who.stabilized, "stun": who.stunned}
    return tuple(kind for kind in due if due[kind] and who.is_person and not who.dead)


def pay_saves(scene: CyberpunkScene, who: Sheet) -> None:
    """On their first phase, a combatant makes the saves that they carried into the round and still need."""
    if not (owed := who.owes):
        return
    scene.change(who, owes=())
    for kind, save in (("death", death_save), ("stun", stun_save)):
        if kind in owed and kind in saves_due(scene.now(who)):
            save(scene, scene.now(who))
    tell_state(scene, who)


def bleed(scene: CyberpunkScene, who: Sheet, rounds: int) -> int:
    """A death save for each round of dying with nobody's help. Returns the round that kills them, or else 0."""
    dice = parse_dice(scene.settings.save_die)
    if "death" not in saves_due(scene.now(who)) or total(who.save_number("death")) >= dice.total(sum(dice.sides)):
        return 0
    for number in range(1, min(rounds, limits.ITEMS) + 1):
        death_save(scene, scene.now(who))
        if scene.now(who).dead:
            return number
    return 0


_KIND = Param("kind", "choice", "which save", "required", options=fixed("stun", "death"))
VERBS = (Verb("save", "Call for a stun or death save now", call_for_save, (ANYONE, _KIND), section=BOXES_AND_SAVES),)
