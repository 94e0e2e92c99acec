"""Shooting: single shots, the three-round burst, full auto and shotguns. Nobody defends."""

from collections.abc import Sequence
from functools import partial

from firefight.rules.cyberpunk.book.landing import auto_hits, land, odds_of
from firefight.rules.cyberpunk.book.settings import FUMBLE_TABLE, MOVING_TARGET, TELESCOPE, book_rules
from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import roll_off, sized_up
from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.combat import attack_log, guns
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Attack, AttackArguments, Mark, declare
from firefight.rules.cyberpunk.combat.fighting import combat_of, miss_may_hit_a_hostage
from firefight.rules.cyberpunk.combat.mishaps import fumble, is_a_gun, roll_reliability
from firefight.rules.cyberpunk.combat.to_hit import attacking_side
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.cyberpunk.sheet.ranges import POINT_BLANK
from firefight.rules.engine.attacking import describe_attack
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.fight.roster import names
from firefight.rules.fight.weapons import bullet_shares
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, joined

BURST = 3
AUTOMATIC_SHOTGUN = -2
TELESCOPE_BONUS = {"medium": 1, "long": 1, "extreme": 2}
SIGHTS = ("scope", TELESCOPE, "laser")
PATTERN = {"medium": 2, "long": 3, "extreme": 3}
"""A shotgun's width in metres, where it is more than 1."""


def shoot(scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], options: AttackArguments) -> None:
    """Shooting is one action, however many rolls it takes, and a fumble ends it."""
    mode, attack = _declare(scene, who, targets, options)
    weapon, headline = attack.weapon, attack_log.opening(scene, attack)
    combat_of(scene).draw(scene, who, weapon)
    guns.must_hold(scene, who, weapon, attack.options.bullets)
    if weapon.shotgun:
        scene.say(f"The pattern is {PATTERN.get(attack.marks[0].band, 1)} m wide")

    victims: dict[str, Victim] = {}
    slip, cost = "", None
    for marks, bullets in _volleys(attack, mode):
        if all(scene.now(mark.who).dead for mark in marks):
            continue
        guns.fire(scene, who, scene.now(who).weapon(weapon.name), bullets, checked=True)
        side, number, cost = _sides(scene, attack, marks[0], mode, cost)
        side, number = sized_up(scene, side, number)
        exact_misses = mode == "auto" and book_rules(scene.encounter).auto_hits == "margin"
        to_hit = number._replace(takes_ties=exact_misses)
        odds = partial(odds_of, scene.encounter, attack, side, to_hit, mode)
        narration.foresee(scene, side, number, odds, *attack_log.the_field(attack))

        if len(marks) < len(targets):
            side = side._replace(at=marks[0].who.name)
            describe_attack(scene, who, [marks[0].who], f"the {weapon.name}")
        result = roll_off(scene, side, number)
        narration.working(
            scene, result, *result.labels, text=names([mark.who for mark in marks]) if len(targets) > 1 else ""
        )
        margin = total(result.roll.terms) - total(number.terms)
        for mark in marks:
            hits = _hits(scene, attack, mark, mode, margin) if result.success and not scene.now(mark.who).dead else 0
            narration.hit_or_miss(scene, who, mark.who, hit=bool(hits))
            if hits:
                called = attack.called if mark is attack.marks[0] and not victims else None
                land(victims.setdefault(mark.who.name, Victim(scene, mark.who, who)), mark.harm, hits, called)
            else:
                miss_may_hit_a_hostage(scene, attack, mark)
        if result.roll.fumbled:
            slip = _fumble(scene, attack)
            break
    scene.change(who, aim=0)
    attack_log.closing(scene, headline, attack, {name: victim.make_saves() for name, victim in victims.items()}, slip)


def _fumble(scene: CyberpunkScene, attack: Attack) -> str:
    """An automatic skips the book's own table, and only tests its reliability."""
    table, who, weapon = book_rules(scene.encounter).fumbles, attack.who, attack.weapon
    if weapon.automatic and is_a_gun(who, weapon) and table == FUMBLE_TABLE:
        return joined("FUMBLE", roll_reliability(scene, who, weapon))
    return fumble(scene, attack, table)


def fire_mode(weapon: Weapon, options: AttackArguments) -> tuple[str, int]:
    """Three bullets are a burst and more are full auto, unless told otherwise. A shotgun fires shot by shot."""
    if weapon.shotgun:
        return "single", options.bullets
    if options.mode == "burst" and options.bullets not in (1, BURST):
        raise Refusal(f"A burst is {BURST} rounds. Leave bullets= out, or use mode=auto.")
    mode = options.mode or ("single" if options.bullets < BURST else "burst" if options.bullets == BURST else "auto")
    if mode == "auto" and options.bullets == 1:
        return mode, min(weapon.rof or 1, weapon.shots_left or limits.BULLETS)
    return mode, BURST if mode == "burst" else options.bullets


def _declare(
    scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], options: AttackArguments
) -> tuple[str, Attack]:
    """Full auto is shared evenly, and what is over is not fired. A shotgun's pattern hits all who are in it."""
    weapon = who.weapon(options.weapon)
    mode, bullets = fire_mode(weapon, options)
    if mode == "burst" and len(targets) > 1:
        raise Refusal("A three-round burst has one target. Use mode=auto to share the bullets.")
    shares = [bullets] * len(targets) if weapon.shotgun else bullet_shares(bullets, len(targets))
    if mode == "auto":
        shares, bullets = [min(shares)] * len(targets), min(shares) * len(targets)
    return mode, declare(scene, who, targets, options._replace(bullets=bullets), shares)


def _volleys(attack: Attack, mode: str) -> list[tuple[Sequence[Mark], int]]:
    """Return the targets and the number of bullets for each roll to hit."""
    if attack.weapon.shotgun:
        return [(attack.marks, 1)] * attack.options.bullets
    if mode == "single":
        return [([mark], 1) for mark in attack.marks for _ in range(mark.bullets)]
    return [([mark], mark.bullets) for mark in attack.marks]


def _sides(
    scene: CyberpunkScene, attack: Attack, mark: Mark, mode: str, cost: tuple[Term, ...] | None
) -> tuple[Side, Side, tuple[Term, ...]]:
    """The first roll pays for the action, and the others take the same penalty. Aim and Luck go to the first."""
    who, named = attack.who, {*attack.weapon.modifiers, *attack.options.named}
    forgone = SIGHTS if who.fast_draw == "this-round" else ("scope", TELESCOPE) if mode == "auto" else ()
    steady = cost is None and not forgone and who.aimed_in >= scene.encounter.round - 1
    own = (
        _mode_term(attack, mark, mode),
        Term("telescopic sight", TELESCOPE_BONUS.get(mark.band, 0) if TELESCOPE in named and not forgone else 0),
        Term("moving target", _moving(scene, mark.who, told=MOVING_TARGET in named)),
    )
    without = (*forgone, TELESCOPE, MOVING_TARGET)
    side = attacking_side(
        scene, attack, mark, *own, aim=who.aim if steady else 0, without=without, free=cost is not None
    )
    number = Side((scene.settings.range_term(mark.band, mark.band), *nonzero(Term("GM", attack.options.defense_mod))))
    return (side, number, side.cost) if cost is None else (side._replace(terms=(*side.terms, *cost)), number, cost)


def _mode_term(attack: Attack, mark: Mark, mode: str) -> Term:
    if mode == "burst":
        return attack.who.settings.term("burst", "burst", mark.band in ("close", "medium"))
    if mode == "auto":
        return Term("full auto", mark.bullets // 10 * (1 if mark.band in (POINT_BLANK, "close") else -1))
    automatic = attack.weapon.shotgun and attack.weapon.automatic
    return Term("automatic shotgun", AUTOMATIC_SHOTGUN * (attack.options.bullets - 1) if automatic else 0)


def _moving(scene: CyberpunkScene, target: Sheet, *, told: bool) -> int:
    """A moving target gives -3, -4 or -5 if its REF is over 10, 12 or 14."""
    ref = total(target.stat_terms("ref")) if target.is_person else 0
    if not (told or (target.moved and ref > 10)):
        return 0
    return scene.settings.all_modifiers[MOVING_TARGET] - (ref > 12) - (ref > 14)


def _hits(scene: CyberpunkScene, attack: Attack, mark: Mark, mode: str, margin: int) -> int:
    """A burst hits with 1d6/2 bullets, and full auto with one for each point over the number."""
    if mode == "burst":
        (face,) = scene.roll(attack.who, "hits", (6,), f"bullets that hit {mark.who.name}, before halving")
        hits = -(-face // 2)
        scene.say(f"Burst [{face}], halved", outcome=counted(hits, "hit"))
        return hits
    if mode == "auto":
        hits = auto_hits(book_rules(scene.encounter), margin, mark.bullets)
        scene.say(f"{margin} over, with {mark.bullets} rounds", outcome=counted(hits, "hit"))
        return hits
    return 1
