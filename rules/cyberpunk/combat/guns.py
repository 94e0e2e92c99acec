"""Using a weapon: aiming, drawing fast, spending shots, jamming, clearing and reloading."""

from attrs import evolve

from firefight.rules.commands.params import GUN
from firefight.rules.commands.turns import set_initiative
from firefight.rules.commands.weapons import DROP
from firefight.rules.cyberpunk.checks.modifiers import spend_action
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.engine.verbs import TURNS, WHO, ToPlayers, Verb
from firefight.rules.fight.belongings import fallen_from
from firefight.rules.fight.timeline import round_is_fresh
from firefight.rules.fight.weapons import after_firing, swapped
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal, Unable
from firefight.rules.schema.words import counted


def fire(scene: CyberpunkScene, who: Sheet, weapon: Weapon, bullets: int, *, checked: bool = False) -> None:
    """Shots are spent hit or miss."""
    if not checked:
        must_hold(scene, who, weapon, bullets)
    _replace(scene, who, after_firing(who.name, weapon, bullets))
    if not who.is_melee(weapon):
        scene.score("shots", bullets, who)


def must_hold(scene: CyberpunkScene, who: Sheet, weapon: Weapon, bullets: int) -> None:
    """Refuse a weapon that is unfit for use or has too few shots."""
    if weapon.broken:
        raise Unable(f"{who.name}'s {weapon.name} is broken. Use another weapon, or recover with repair.")
    if weapon.jammed:
        raise Unable(f"{who.name}'s {weapon.name} is jammed. Clear it with unjam, or use another weapon.")
    after_firing(who.name, weapon, bullets)
    if weapon.rof and bullets > weapon.rof:
        scene.warn(f"The {weapon.name}'s rate of fire is {weapon.rof}")


def take_in_hand(scene: CyberpunkScene, who: Sheet, weapon: Weapon) -> None:
    """A punch or a kick leaves the weapon where it is."""
    if weapon in who.weapons:
        scene.change(who, in_hand="" if weapon.name == who.weapons[0].name else weapon.name)


def jam(scene: CyberpunkScene, who: Sheet, gun: Weapon, rounds: int = 0) -> None:
    _replace(scene, who, evolve(scene.now(who).weapon(gun.name), jammed=True, jam_rounds=rounds if rounds > 1 else 0))
    scene.tell(f"{who.name}'s {'weapon is stuck' if who.is_melee(gun) else 'gun jams'}", who)


def drop(scene: CyberpunkScene, who: Sheet, weapon: Weapon, *, broken: bool = False) -> None:
    held = scene.now(who).weapon(weapon.name)
    _replace(scene, who, evolve(held, broken=True) if broken else fallen_from(scene.now(who), held))
    scene.tell(f"{who.name}'s weapon {'breaks' if broken else 'falls'}", who)


def unjam(scene: CyberpunkScene, who: Sheet, weapon: str = "") -> None:
    gun = who.weapon(weapon or next((one.name for one in who.weapons if one.jammed), ""))
    if not gun.jammed:
        raise Refusal(f"{who.name}'s {gun.name} is not jammed. Attack with it as it is.")
    if gun.jam_rounds and who.unjammed_in == scene.encounter.round > 0:
        raise Refusal(
            f"{who.name} has worked on it in this round already. It needs {counted(gun.jam_rounds, 'more round')}."
        )
    left = max(0, gun.jam_rounds - 1)
    scene.headline(
        f"{who.name} {'works on' if left else 'clears'} the {gun.name}",
        outcome=f"{counted(left, 'round')} to go" if left else "",
    )
    spend_action(scene, who)
    _replace(scene, who, evolve(gun, jammed=bool(left), jam_rounds=left))
    if left:
        scene.change(who, unjammed_in=min(scene.encounter.round, limits.NUMBER))
    scene.tell(f"{who.name} {'works on' if left else 'clears'} a jam", who)


def _replace(scene: CyberpunkScene, who: Sheet, weapon: Weapon) -> None:
    scene.change(who, weapons=swapped(scene.now(who).weapons, weapon))


def aim(scene: CyberpunkScene, who: Sheet) -> None:
    most = max(0, scene.settings.modifier("most_aim"))
    bonus = min(who.aim + 1, most)
    scene.headline(f"{who.name} aims", outcome=f"+{bonus} on the next attack")
    if bonus == who.aim:
        scene.warn(f"Aiming gives +{most} at most")
    spend_action(scene, who)
    scene.change(who, aim=bonus)
    scene.tell(f"{who.name} takes aim", who)


def fast_draw(scene: CyberpunkScene, who: Sheet) -> None:
    """A fast draw applies to this round if nobody has acted yet, and otherwise to the next."""
    now = who.initiative is not None and round_is_fresh(scene.encounter)
    if who.fast_draw:
        raise Refusal(f"{who.name} is fast drawing already. Declare it again once that round is over.")
    edge = scene.settings.modifier("fast_draw")
    terms = f"{edge:+} initiative, {-edge:+} to hit"
    scene.headline(f"{who.name} fast draws", outcome=f"{terms}, {'this' if now else 'next'} round")
    scene.change(who, fast_draw="this-round" if now else "declared")
    if now:
        set_initiative(scene, who, (who.initiative or 0) + edge)


VERBS = (
    Verb("aim", "+1 on the next attack, up to +3", aim, (WHO,), "A", offers=(ToPlayers("Aim"),)),
    DROP,
    Verb(
        "unjam",
        "Clear a jammed gun",
        unjam,
        (WHO, GUN),
        "U",
        offers=(ToPlayers("Clear the {}", each="weapon", rank=1),),
    ),
    Verb(
        "fast-draw",
        "+3 initiative and -3 to hit, for a round",
        fast_draw,
        (WHO,),
        "F",
        TURNS,
        offers=(ToPlayers("Fast draw"),),
    ),
)
