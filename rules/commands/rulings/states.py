"""Words that name a state which the rules read, such as stable. `condition`, `clear` and `set` all change the state."""

from collections.abc import Sequence

from attrs import evolve

from firefight.rules.engine.attacking import already_dead
from firefight.rules.engine.consistency import checked
from firefight.rules.engine.initiative import join
from firefight.rules.engine.rule_set import game_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.telling import tell_state
from firefight.rules.engine.turns import pass_on
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.references import repointed
from firefight.rules.fight.roster import names
from firefight.rules.schema.paths import assigned
from firefight.rules.schema.words import key

_WAYS_TO_LEAVE = ("fled", "surrendered")


def in_state(encounter: Encounter, who: Combatant, word: str, *, holds: bool) -> Combatant | None:
    """The sheet with that state on or off, or None if the word names no state."""
    name = key(word)
    if name == "dead":
        return evolve(who, dead=holds)
    if name == "hidden":
        return evolve(who, hidden=holds)
    if name in _WAYS_TO_LEAVE:
        return assigned(evolve(who, initiative=None, turns=()), ["left"], name) if holds else evolve(who, left=None)
    marked: Combatant | None = game_of(encounter).in_state(who, name, holds=holds) if who.is_person else None
    return marked


def set_state_word(scene: AnyScene, everyone: Sequence[Combatant], word: str, *, holds: bool) -> None:
    if key(word) != "dead" and holds and all(who.dead for who in everyone):
        raise already_dead(everyone[0], "combatant")
    scene.headline(names(everyone), "note", word if holds else f"no longer {word}")
    for who in everyone:
        overwrite(scene, who, in_state(scene.encounter, who, word, holds=holds) or who)


def overwrite(scene: AnyScene, who: Combatant, new: Combatant) -> None:
    """Put the GM's sheet in place of the old one, with all that follows from the change."""
    scene.put(new)
    scene.harm_is_reported()
    if new.name != who.name:
        scene.encounter = repointed(scene.encounter, [(who, new)])
    checked(scene.encounter)
    tell_state(scene, who)
    if who.sidelined and not new.turn("waiting") and new.initiative is None:
        join(scene, [new])
    if new.left and scene.encounter.acting == who.id:
        pass_on(scene)
