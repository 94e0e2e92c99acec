"""Magic Pool dice that are set aside to help others resist spells."""

from collections.abc import Sequence

from firefight.rules.commands.params import TARGETS
from firefight.rules.engine.effects import must_be_able
from firefight.rules.engine.verbs import WHO, Param, ToPlayers, Verb
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.fight.roster import names
from firefight.rules.fight.weapons import shares
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted
from firefight.rules.shadowrun.checks import battlefield
from firefight.rules.shadowrun.checks.params import MAGIC
from firefight.rules.shadowrun.checks.success_test import Result, Test, take
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.pools import pool_size, shield_left

TERM = "spell defense"


def set_aside(scene: ShadowrunScene, who: Sheet, dice: int, targets: Sequence[Sheet] = ()) -> None:
    """The choice stands until it is changed, and the dice refill with the Magic Pool."""
    must_be_able(scene, who, "act")
    if dice > (most := pool_size(who, "magic")):
        raise Refusal(f"{who.name} has a Magic Pool of {most}. Set aside no more.")
    who = scene.change(who, spell_defense=dice, shield=None, shielding=tuple(one.id for one in targets))
    covered = names(targets) or "the whole side"
    scene.headline(
        f"{who.name}, spell defense",
        outcome=f"{counted(shield_left(who), 'die', 'dice')} for {covered}" if dice else "none",
    )


def _guardians(scene: ShadowrunScene, caster: Sheet, target: Sheet) -> list[Sheet]:
    """Return the magicians who defend the target and can see them."""
    return [
        who
        for who in scene.combatants
        if who.spell_defense
        and shield_left(who)
        and not (who.down or who.reserve)
        and who.id != caster.id
        and (target.id in who.shielding if who.shielding else target.side == who.side)
        and (who.id == target.id or total(battlefield.sight_of(scene, who, target)) < battlefield.UNSEEN)
    ]


def added(scene: ShadowrunScene, caster: Sheet, resists: Sequence[Test | None]) -> list[Test | None]:
    """Each guardian's dice go evenly to their friends who are hit."""
    guarded = {
        n: [] if test.is_idle else _guardians(scene, caster, test.who)
        for n, test in enumerate(resists)
        if test and isinstance(test.who, Sheet)
    }
    dice = dict.fromkeys(guarded, 0)
    for guardian in {who.id: who for guardians in guarded.values() for who in guardians}.values():
        friends = [n for n, guardians in guarded.items() if guardian in guardians]
        for n, share in zip(friends, shares(shield_left(guardian), len(friends)), strict=True):
            dice[n] += share
    return [
        test and test._replace(helps=(*test.helps, *nonzero(Term(TERM, dice[n])))) for n, test in enumerate(resists)
    ]


def resist(scene: ShadowrunScene, caster: Sheet, test: Test) -> Result:
    """The dice are spent only against a spell that has scored, and are gone until the pool refills."""
    assert isinstance(test.who, Sheet)
    owed = sum(term.value for term in test.helps if term.name == TERM)
    for guardian in _guardians(scene, caster, test.who) if owed else ():
        paid = min(owed, shield_left(guardian))
        spent = {**guardian.spent, "magic": guardian.spent.get("magic", 0) + paid}
        scene.change(guardian, shield=shield_left(guardian) - paid, spent=spent)
        owed -= paid
    return take(scene, test)


_DICE = Param(
    "dice",
    "number",
    "Magic Pool dice to set aside",
    "required",
    low=0,
    most=lambda draft: pool_size(draft.who, "magic"),
)
_FOR = TARGETS._replace(place="optional", help="for whom, if not the whole side", among=None)
VERBS = (
    Verb(
        "spell-defense",
        "Set Magic Pool aside against spells",
        set_aside,
        (WHO, _DICE._replace(likely=lambda draft: str(draft.who.spell_defense)), _FOR),
        "",
        MAGIC,
        offers=(ToPlayers("Spell defense", ("dice",), or_another="dice"),),
        suits=lambda who: who.spells,
    ),
)
