"""What follows a hit by itself: knockdown, an aura's answer, venom, a regenerator's death, and crashes."""

from firefight.rules.engine import effects
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.report import Term
from firefight.rules.shadowrun.checks.options import Effort
from firefight.rules.shadowrun.checks.success_test import Test, plain_dice, stat_term, take
from firefight.rules.shadowrun.combat.damage_resistance import brace, soak
from firefight.rules.shadowrun.sheet.character import MONITOR, ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import Hit
from firefight.rules.shadowrun.sheet.damage_codes import DEADLY, Damage, Means, level_of
from firefight.rules.shadowrun.vehicles import crashes

PRONE = Effect(name="prone", against={"melee": -2}, shake_off="stands up", ends_on=("move",))


def follow_up(scene: ShadowrunScene) -> None:
    while scene.to_follow:
        hit: Hit = scene.to_follow.pop(0)
        if scene.encounter.combatant(hit.who.id) is None or hit.who.ice:
            continue
        if not hit.level:
            _aura(scene, hit)
        elif hit.who.vehicle:
            crashes.after_hit(scene, scene.now(hit.who), hit.level)
        else:
            _venom(scene, hit)
            _regeneration(scene, hit)
            if scene.settings.knockdown and hit.means.knockdown:
                _knockdown(scene, scene.now(hit.who), hit)


def _knockdown(scene: ShadowrunScene, who: Sheet, hit: Hit) -> None:
    """More than 1, 2 or 3 successes for L, M or S stands. Fewer is a metre back. None, or a Deadly wound, is prone."""
    if who.dead or who.aboard or who.spirit or who.has("prone"):
        return
    test = Test(
        who, "resist", f"{who.name}, knockdown", stat_term(who, "body"), (Term("the blow", hit.means.knockdown),)
    )
    scored = 0 if hit.level == DEADLY or who.out else take(scene, test).successes
    if not scored:
        effects.give(scene, who, PRONE)
        scene.headline(who.name, "bad", "KNOCKED DOWN")
        scene.tell(f"{who.name} is knocked down", who)
    elif scored <= hit.level and who.place and hit.by and hit.by.place:
        scene.change(who, position=who.place.shifted(hit.by.place.direction_to(who.place)).metres)
    if scored:
        scene.say(who.name, outcome="stands" if scored > hit.level else "1 m back")


def _aura(scene: ShadowrunScene, hit: Hit) -> None:
    """Whoever lands a blow on a creature with an aura resists (Essence)M."""
    for power in hit.who.powers_of("aura") if hit.by and not scene.now(hit.by).dead else ():
        assert hit.by
        striker = scene.now(hit.by)
        code = Damage(hit.who.rating_of(power), level_of(power.damage or "M"), bool(power.stun))
        headline = scene.headline(f"{hit.who.name}'s {power.name} burns {striker.name}")
        code, test = brace(
            scene, striker, code, Term("impact", striker.impact), Means(power=code.power, magical=True), Effort()
        )
        scene.conclude(headline, soak(scene, test, code, hit.who), "wound")


def _venom(scene: ShadowrunScene, hit: Hit) -> None:
    """A venomous bite that wounds does (Essence)S a turn later."""
    for power in hit.by.powers_of("venom") if hit.by and hit.means.kind == "melee" else ():
        assert hit.by
        code = Damage(hit.by.rating_of(power), level_of(power.damage or "S"), bool(power.stun))
        effects.give(scene, hit.who, Effect(name="poisoned", damage=(str(code),), damage_kind="internal", rounds=2))
        scene.say(f"{hit.who.name} is poisoned", outcome=f"{code} in the next turn", tone="warning")


def _regeneration(scene: ShadowrunScene, hit: Hit) -> None:
    """A regenerating creature that is downed dies on a 1, or on a 1 or 2 from fire or a blast."""
    who = scene.now(hit.who)
    if who.powers_of("regeneration") and who.wounds >= MONITOR and not who.dead and who.wounds > hit.who.wounds:
        fatal = 2 if hit.means.kind == "blast" or hit.means.substance == "fire" else 1
        face = plain_dice(scene, who, "death", 1, f"regeneration, which fails on {fatal} or under")
        scene.change(who, dead=face <= fatal)
        scene.say(f"{who.name}'s regeneration [{face}]", outcome="fails: DEAD" if face <= fatal else "holds")
