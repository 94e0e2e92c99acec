"""The test: compare the rating with the target number, and roll only when the table wants to."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from firefight.rules.engine.questions import Question
from firefight.rules.engine.triggering import set_off
from firefight.rules.fight.effects import stat_changes
from firefight.rules.fight.house import HOUSE_RULE, NO_FACTS, Facts, house
from firefight.rules.fight.report import Line, Term, nonzero, total
from firefight.rules.fight.settings import marked_as_house
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, listed
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.damage_codes import NO_MEANS, Means
from firefight.rules.shadowrun.sheet.pools import NO_STAKE, Stake, pool_left, spend, standing_choice, usual_dice
from firefight.rules.shadowrun.sheet.settings import HouseRules
from firefight.rules.shadowrun.sheet.tables import LOWEST_TN, MELEE_SKILLS, ROLLS, title

OFFERS = {"diceless": "roll", "no-dice": "karma", "dice": "roll"}
"""What each kind of table has in place of a failure."""


_NAMES = {"resist": "resistance", "defense": "parry", "check": "test", "hack": "test", "system": "test"}


_FAR_PAST = 60
_MOST_DICE = 3 * limits.DICE


class Test(NamedTuple):
    who: Sheet | System
    kind: str
    """The kind of roll, should it come to dice."""
    label: str
    base: Term
    """The skill or attribute."""
    against: tuple[Term, ...]
    stake: Stake = NO_STAKE
    karma: int = 0
    """Extra successes to buy after a success."""
    fallback: str = ""
    """After a failure: roll, karma or none; `one` is a host's free success. Empty leaves it to the sheet."""
    rerolls: int = 0
    open_pool: bool = False
    """The stake is only the standing choice, so a player may be asked for another."""
    helps: tuple[Term, ...] = ()
    """More dice that are no pool's, such as a totem's."""
    faces_only: bool = False
    """Its dice will be read against other target numbers too."""
    pool_apart: bool = False
    """What the pool scores by itself matters."""
    means: Means = NO_MEANS
    """For a resistance: what is resisted."""
    facts: Facts = NO_FACTS
    """What a house rule can know of it."""
    called: str = ""
    """What its player hears it called, if its kind would mislead."""

    def has_formula(self, step: str) -> bool:
        return isinstance(self.who, Sheet) and step in self.who.settings.formulas and bool(self.against)

    def by_formula(self, step: str, usual: int, **more: int) -> int:
        if not (isinstance(self.who, Sheet) and self.has_formula(step)):
            return usual
        own = {"kind": self.kind, "skill": self.base.name.partition(" (")[0], "skill_level": self.base.value}
        return house(self.who, step, usual, {**self.facts, **own, **more})

    def _house_term(self, step: str, usual: int) -> Term:
        return Term(HOUSE_RULE, self.by_formula(step, usual) - usual)

    def scored(self, usual: int) -> int:
        """The successes, as the table counts them."""
        return (
            max(0, self.by_formula("successes", usual, rating=self.dice, tn=self.tn))
            if self.has_formula("successes")
            else usual
        )

    def scored_by(self, die: int) -> int:
        usual = int(die >= self.tn)
        return (
            max(0, self.by_formula("die", usual, rating=self.dice, tn=self.tn, value=die))
            if self.has_formula("die")
            else usual
        )

    @property
    def name(self) -> str:
        return f"{self.who.name}'s {_NAMES.get(self.kind, self.kind)} ({self.base.name})"

    @property
    def aloud(self) -> str:
        return f"{self.called or ROLLS[self.kind]} ({self.base.name})"

    @property
    def dice(self) -> int:
        return self.own + self.stake.dice

    @property
    def own(self) -> int:
        return max(0, min(self.by_formula("roll", self.base.value + total(self.helps)), _MOST_DICE))

    @property
    def tn(self) -> int:
        return max(LOWEST_TN, self.by_formula("target_number", total(self.against)))

    @property
    def rating_terms(self) -> tuple[Term, ...]:
        own = self._house_term("roll", self.base.value + total(self.helps))
        return (self.base, *nonzero(*self.helps, own, Term("pool", self.stake.dice)))

    @property
    def tn_terms(self) -> tuple[Term, ...]:
        return (*self.against, *nonzero(self._house_term("target_number", total(self.against))))

    @property
    def is_idle(self) -> bool:
        """It is the stand-in that `no_test` makes."""
        return not (self.against or self.base.value)

    def line(self, outcome: str = "") -> Line:
        """The test with its working, for the log or a preview."""
        if self.is_idle:
            return Line(self.label, outcome=self.base.name)
        against = self.tn_terms
        lowest = f"raised to the minimum of {LOWEST_TN}" if total(against) < LOWEST_TN else ""
        return Line(self.label, self.rating_terms, against, "; ".join(filter(None, (lowest, outcome))))

    @property
    def karma_wanted(self) -> int:
        """The most that it could cost. Rerolls cost 1, then 2, then 3."""
        return max(self.karma, self.fallback == "karma") + sum(range(self.rerolls + 1))

    @property
    def karma_held(self) -> int:
        return self.who.karma if isinstance(self.who, Sheet) else 0


class Result(NamedTuple):
    successes: int
    from_pool: int = 0
    """What the pool scored by itself, for the clean miss."""
    dice: tuple[int, ...] = ()


def no_test(who: Sheet, kind: str, label: str, why: str) -> Test:
    """A stand-in for a test that is not taken. It scores nothing, costs nothing, and tells the log why."""
    return Test(who, kind, f"{who.name} {label}", Term(why, 0), (), fallback="none")


def skill_term(who: Sheet, skill: str) -> Term:
    """A spirit strikes with Reaction, and a drone does everything with its Autopilot."""
    if who.spirit and skill not in who.skills:
        return stat_term(who, "reaction") if skill in MELEE_SKILLS else Term("Force", who.force)
    return Term("Autopilot", who.vehicle.autopilot) if who.vehicle else Term(title(skill), who.skills.get(skill, 0))


def stat_term(who: Sheet, stat: str) -> Term:
    """With any effects on it, by name."""
    parts = ("reaction", "quickness", "intelligence") if stat == "reaction" else (stat,)
    value, base = who.boosted(stat), who.base_reaction if stat == "reaction" else int(who.stat(stat))
    boosts = dict.fromkeys(term.name for part in parts for term in stat_changes(who.effects, part))
    boosts = boosts or dict.fromkeys([f"a {HOUSE_RULE}"] if "stat" in who.settings.formulas else [])
    return Term(stat.title() + (f" ({base} with {listed(boosts)})" if boosts and value != base else ""), value)


def diceless(rating: int, tn: int) -> int:
    """Reaching the target number is one success, and each point over is one extra."""
    return max(0, rating - tn + 1)


def compared(test: Test) -> Result:
    """The test with no dice. The pool is also compared alone, in case it makes a clean miss."""
    return Result(test.scored(diceless(test.dice, test.tn)), diceless(test.stake.dice, test.tn))


def successes_text(count: int, against: int | None = None) -> str:
    """The one wording for successes, whether they came from dice or not: `3 successes against 1`."""
    text = counted(count, "success", "successes") if count else "no successes"
    return text if against is None or not (count or against) else f"{text} against {against or 'none'}"


def _compared_text(test: Test, result: Result) -> str:
    """The points to spare are given too, since the successes follow from them."""
    text, spare = successes_text(result.successes), test.dice - test.tn
    if result.successes != diceless(test.dice, test.tn):
        return marked_as_house(text, True)
    return f"{spare} over, so {text}" if spare > 0 else text


def _say(scene: ShadowrunScene, line: Line) -> None:
    scene.say(line.text, line.terms, line.against, line.outcome)


def after_failure(test: Test, mode: str) -> str:
    """What follows a diceless failure: the command's word, or else the sheet's. `ask` makes the offer."""
    offer, who = OFFERS[mode], test.who
    if test.fallback or not isinstance(who, Sheet):
        return test.fallback or "none"
    if not (who.karma if offer == "karma" else test.dice):
        return "none"
    if who.fallback == offer or (test.karma if offer == "karma" else test.rerolls):
        return offer
    return "ask" if who.crew and who.fallback == "ask" else "none"


def allow(scene: ShadowrunScene, *tests: Test) -> None:
    """Refuse what this table does not offer, and Karma that is not there, whether or not it would come to that."""
    mode = scene.settings.tests
    wanted: Counter[str] = Counter()
    for test in tests:
        if mode == "no-dice" and (test.fallback == "roll" or test.rerolls):
            raise Refusal("This table rolls no dice. Use fallback=karma, or allow them with: set fight tests diceless")
        if mode != "no-dice" and test.fallback == "karma":
            raise Refusal(
                "Karma buys off a failure only at a table with no dice. "
                "Use fallback=roll or rerolls=, or change tables with: set fight tests no-dice"
            )
        name = test.who.name
        wanted[name] += test.karma_wanted
        if wanted[name] > test.karma_held:
            raise Refusal(f"{name} has {test.karma_held} Karma, and this needs {wanted[name]}. Ask for less.")


def take(scene: ShadowrunScene, test: Test) -> Result:
    if test.is_idle:
        _say(scene, test.line())
        return Result(0)
    if isinstance(who := test.who, Sheet):
        test = test._replace(stake=_chosen_stake(scene, test))
        spend(scene, who, test.stake)
        test = test._replace(who=scene.now(who))
    allow(scene, test)
    if scene.settings.tests == "dice":
        return _with_karma(scene, test, _roll(scene, test))
    result = compared(test)
    if not scene.unread:
        _say(scene, test.line(_compared_text(test, result)))
    return _with_karma(scene, test, result) if result.successes else _fall_back(scene, test)


def take_once(scene: ShadowrunScene, tests: Sequence[Test]) -> list[Result]:
    """One test that is read against several target numbers. Its pool, its Karma and its fallback are paid once."""
    mode = scene.settings.tests
    if mode == "dice" and len(tests) > 1:
        return _read_against_each(scene, tests)
    tests = [*tests[:1], *(test._replace(stake=Stake(test.stake.dice), karma=0) for test in tests[1:])]
    short = [n for n, test in enumerate(tests) if test.dice < test.tn and after_failure(test, mode) != "none"]
    results: dict[int, Result] = {}
    for n, test in enumerate(tests):
        if n not in short or len(short) < 2:
            results[n] = take(scene, test)
        elif n == short[0]:
            results.update(zip(short, _read_against_each(scene, [tests[n] for n in short]), strict=True))
    return [results[n] for n in range(len(tests))]


def _read_against_each(scene: ShadowrunScene, tests: Sequence[Test]) -> list[Result]:
    """The test is taken against the highest target number, so that sixes are rolled on far enough for all."""
    hardest = max(tests, key=lambda test: test.tn)
    rolled = take(scene, tests[0]._replace(against=hardest.against, faces_only=len({test.tn for test in tests}) > 1))
    counts = [test.scored(sum(map(test.scored_by, rolled.dice))) for test in (hardest, *tests)]
    results = [Result(count + rolled.successes - counts[0]) for count in counts[1:]]
    for test, result in zip(tests, results, strict=True):
        if test.tn != hardest.tn:
            same = "The same dice" if rolled.dice else "The same test"
            _say(scene, evolve(test.line(successes_text(result.successes)), text=same, terms=()))
    return results


def plain_dice(scene: ShadowrunScene, who: Sheet | None, kind: str, dice: int, text: str) -> int:
    """The total of some d6 that are no test. With no dice at the table, each counts 3.5."""
    if scene.settings.tests == "no-dice":
        return dice * 7 // 2
    return sum(scene.roll(who, kind, (6,) * dice, text, total_will_do=True, aloud=text))


def _offer_of_pool(scene: ShadowrunScene, test: Test) -> tuple[Sheet, Question, bool] | None:
    """For a defending player: whose pool it is, the question, and whether the table's setting has it asked."""
    staked, asking = test.stake, scene.settings.ask_pool
    if not (test.open_pool and staked.pool and isinstance(test.who, Sheet)):
        return None
    who = scene.now(scene.encounter.combatant(staked.owner) or test.who)
    most = min(staked.dice + staked.spare, pool_left(who, staked.pool))
    if not (who.crew and most) or who.out:
        return None
    ask = {
        "until-standing": who.id in scene.seated or standing_choice(who, test.kind) is None,
        "with-real-dice": who.id in scene.seated or scene.rolls_real_dice(who, test.kind),
        "always": True,
    }.get(asking, False)
    aloud = f"{staked.pool.title()} Pool for the {_NAMES[test.kind]}"
    if scene.settings.carry_delays and who.turn("held"):
        aloud += ", which gives up the held turn"
    standing = ("resist_pool" if test.kind == "resist" else "parry_pool") if asking == "until-standing" else ""
    usual, text = min(usual_dice(who, test.kind, staked.pool), most), f"{aloud}, {test.own} against {test.tn}"
    aloud = f"{aloud} ({test.base.name})"
    return who, Question("", "pool", text, numbers=range(most + 1), usual=usual, aloud=aloud, standing=standing), ask


def _chosen_stake(scene: ShadowrunScene, test: Test) -> Stake:
    """A defending player says how much of their pool goes in."""
    offer = None if scene.unread else _offer_of_pool(scene, test)
    answer = offer and scene.offer(offer[0], offer[1], ask=offer[2])
    return test.stake._replace(dice=answer.number or 0) if answer else test.stake


def as_usual(scene: ShadowrunScene, test: Test) -> Test:
    """A preview assumes the pool dice that pressing Enter would give the test."""
    offer = _offer_of_pool(scene, test) if scene.at_the_table else None
    if not (offer and offer[2]):
        return test
    question = offer[1]
    return test._replace(stake=test.stake._replace(dice=question.usual, spare=question.numbers[-1] - question.usual))


def _fall_back(scene: ShadowrunScene, test: Test) -> Result:
    fallback, offer = after_failure(test, scene.settings.tests), OFFERS[scene.settings.tests]
    is_asked = fallback == "ask"
    if is_asked and isinstance(test.who, Sheet):
        label = "1 Karma buys 1 success" if offer == "karma" else f"roll {test.dice}d6 instead"
        question = f"{test.name}: {test.dice} falls short of {test.tn}"
        options, aloud = {"none": "let it fail", offer: label}, f"{test.aloud} falls short"
        fallback = scene.choose(test.who, "fallback", question, options, aloud=aloud, advised=offer)
    match fallback:
        case "roll":
            return _with_karma(scene, test, _roll(scene, test, was_chosen=is_asked))
        case "karma":
            _spend_karma(scene, test, 1, "buys 1 success, and no more")
            return Result(1)
        case "one":
            scene.say("With no dice, a host that falls short scores 1")
            return Result(1)
    return _with_karma(scene, test, Result(0))


def _with_karma(scene: ShadowrunScene, test: Test, result: Result) -> Result:
    if not test.karma:
        return result
    if not result.successes:
        scene.say("Karma buys more successes only after a success, so none is spent")
        return result
    _spend_karma(scene, test, test.karma, f"buys {counted(test.karma, 'more success', 'more successes')}")
    return result._replace(successes=result.successes + test.karma)


def _spend_karma(scene: ShadowrunScene, test: Test, points: int, what: str, *, lent: bool = False) -> None:
    assert isinstance(test.who, Sheet)
    who = scene.now(test.who)
    scene.change(who, karma=who.karma - points, karma_lent=who.karma_lent + (points if lent else 0))
    scene.say(f"{points} Karma {what}", outcome=f"{who.karma - points} left")


def _roll(scene: ShadowrunScene, test: Test, *, was_chosen: bool = False) -> Result:
    """Roll as the book does, with the pool dice last. Each Karma reroll costs one more than the one before."""
    dice, as_faces = _open_dice(scene, test, test.own, test.stake.dice)
    if was_chosen and as_faces:
        _tell_the_faces(scene, test, dice)
    disaster = as_faces and set(dice) == {1}
    if disaster and isinstance(test.who, Sheet):
        set_off(
            scene,
            "fumble",
            test.who,
            {**test.facts, "kind": test.kind, "skill": test.base.name, "skill_level": test.base.value},
        )
    cost = 0
    while True:
        scores = [*map(test.scored_by, dice)] if as_faces else [int(die >= test.tn) for die in dice]
        hits, result = [*map(bool, scores)], Result(test.scored(sum(scores)), sum(scores[test.own :]), dice=tuple(dice))
        if not scene.unread:
            is_house = result.successes != sum(die >= test.tn for die in dice)
            outcome = "DISASTER, all ones" if disaster else marked_as_house(successes_text(result.successes), is_house)
            thrown = f"rolls [{' '.join(map(str, dice))}]" if as_faces else "counted at the table"
            _say(scene, test.line(f"{thrown if dice else 'nothing to roll'}, {outcome}"))
        cost += 1
        if disaster or all(hits) or not _rerolls(scene, test, cost, failed=not result.successes):
            return result
        _spend_karma(scene, test, cost, "rerolls the failures", lent=True)
        own, pool = hits[: test.own].count(False), hits[test.own :].count(False)
        rerolled, all_faces = _open_dice(scene, test, own, pool)
        again, as_faces = iter(rerolled), as_faces and all_faces
        dice = [die if hit else next(again) for die, hit in zip(dice, hits, strict=True)]


def _tell_the_faces(scene: ShadowrunScene, test: Test, dice: Sequence[int]) -> None:
    """A player who chose to roll sees their first throw. What is rolled on or again would tell the target number."""
    if dice and isinstance(who := test.who, Sheet):
        scene.tell(f"{who.name} rolls {' '.join(str(min(die, 6)) for die in dice)}", who)


def _rerolls(scene: ShadowrunScene, test: Test, cost: int, *, failed: bool) -> bool:
    """Failures are rerolled as often as the command says. Then a crew member with no successes is asked."""
    if cost <= test.rerolls:
        return True
    if not failed or test.fallback == "none" or not isinstance(test.who, Sheet):
        return False
    who = scene.now(test.who)
    if not who.crew or who.fallback != "ask" or who.karma - test.karma < cost:
        return False
    options = {"none": "let it fail", "reroll": f"reroll for {cost} Karma"}
    aloud = f"{test.aloud} scored nothing"
    return (
        scene.choose(who, "reroll", f"{test.name} scored nothing", options, aloud=aloud, advised="reroll") == "reroll"
    )


def _open_dice(scene: ShadowrunScene, test: Test, own: int, pool: int) -> tuple[list[int], bool]:
    """The rule of six, stopping as soon as a die has done its job. False if the table gave only the successes."""
    dice, rolling = [0] * (own + pool), list(range(own + pool))
    while rolling:
        sides = (6,) * len(rolling)
        if dice[rolling[0]]:
            text, aloud = (f"{what}, sixes rolled again" for what in (test.label, test.aloud))
            faces = scene.roll(test.who, test.kind, sides, text, aloud=aloud, goes_on=True)
        elif test.faces_only or test.has_formula("die"):
            faces = scene.roll(test.who, test.kind, sides, f"{test.label}, against up to {test.tn}", aloud=test.aloud)
        else:
            answer = scene.roll_for_successes(test.who, test.kind, sides, f"{test.label} against {test.tn}", test.aloud)
            if answer.number is not None:
                return _counted_dice(scene, test, answer.number, own, pool), False
            faces = answer.faces
        for index, face in zip(rolling, faces, strict=True):
            dice[index] += face
        enough = highest_die(scene.settings, test)
        rolling = [index for index, face in zip(rolling, faces, strict=True) if face == 6 and dice[index] < enough]
    return dice, True


def highest_die(settings: HouseRules, test: Test) -> int:
    """A six is rolled on while its die is under this. Where a formula reads each die, that is well past the number."""
    return 0 if not settings.rule_of_six else test.tn + (_FAR_PAST if test.has_formula("die") else 0)


def _counted_dice(scene: ShadowrunScene, test: Test, scored: int, own: int, pool: int) -> list[int]:
    """Make up dice that give the reported successes. The pool gets as few as it can, unless the table says more."""
    possible = range(max(0, scored - own), min(scored, pool) + 1)
    from_pool = possible[0]
    if test.pool_apart and isinstance(test.who, Sheet):
        ask = scene.rolls_real_dice(test.who, test.kind)
        text = f"of the {scored} successes, those on the {pool} pool dice"
        from_pool = scene.number(test.who, test.kind, text, possible, from_pool, ask=ask, aloud=text)
    return [
        (test.tn if n < hits else 0)
        for hits, dice in ((scored - from_pool, own), (from_pool, pool))
        for n in range(dice)
    ]
