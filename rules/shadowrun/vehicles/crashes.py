"""Driving tests, crashes, and what a hit on a vehicle does to a rigger."""

from attrs import evolve

from firefight.rules.engine import chases, effects
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.shadowrun.checks.options import Effort, Options
from firefight.rules.shadowrun.checks.success_test import Test, skill_term, stat_term, take
from firefight.rules.shadowrun.combat.damage_resistance import power_less, resistance, soak, soaked
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances, inflict, wound_modifier
from firefight.rules.shadowrun.sheet.damage_codes import DEADLY, Damage
from firefight.rules.shadowrun.sheet.pools import stake

TERRAIN = {"open": -1, "normal": 0, "tight": 2, "restricted": 4}
CRASH_LEVELS = ((20, 1), (60, 2), (200, 3))
"""Up to this speed, this level. Faster is Deadly."""
SERIOUS = 3


def driving_test(scene: ShadowrunScene, car: Sheet, label: str, options: Options) -> Test:
    """The skill against Handling. Each level of rig is -2, and Control Pool may add up to the skill."""
    assert car.vehicle
    driver = scene.now(scene.encounter.combatant(car.driver) or car)
    skill, terrain = skill_term(driver, car.vehicle.skill), car.vehicle.terrain
    against = (
        Term("Handling", car.vehicle.handling),
        *nonzero(Term(terrain, TERRAIN[terrain]), Term("rig", -2 * driver.rig)),
        *nonzero(Term("vehicle damage", wound_modifier(car) if driver.id != car.id else 0)),
        *hindrances(driver, "check", car.vehicle.skill),
    )
    return options.own.test(
        driver, "check", label, skill, against, stake(driver, "control", options.own.pool, driver.resist_pool, skill)
    )


def after_hit(scene: ShadowrunScene, car: Sheet, level: int) -> None:
    """A Serious hit calls for a crash test, and destruction is a crash."""
    assert car.vehicle
    if level >= SERIOUS or car.dead:
        _feedback(scene, car)
    if car.vehicle.going and car.dead:
        crash(scene, car)
    elif car.vehicle.going and level >= SERIOUS:
        crash_test(scene, car, "a Serious hit")
    car = scene.now(car)
    assert car.vehicle
    if car.vehicle.going > top_speed(car) and car.settings.level(car.wounds) > 1:
        scene.change(car, vehicle=evolve(car.vehicle, going=top_speed(car)))


def top_speed(car: Sheet) -> int:
    """Moderate damage cuts the speed to 75%, and Serious damage to 50%."""
    assert car.vehicle
    return 0 if car.dead else car.vehicle.speed * (4, 4, 3, 2)[min(car.settings.level(car.wounds), 3)] // 4


def crash_test(scene: ShadowrunScene, car: Sheet, why: str) -> None:
    headline = scene.headline(f"{car.name}, crash test for {why}")
    driver = scene.encounter.combatant(car.driver)
    unmanned = driver.down if driver else not car.takes_turns
    held = not unmanned and take(scene, driving_test(scene, car, "Keeping control", Options())).successes > 0
    scene.conclude(headline, "under control" if held else "FAILS", "good" if held else "bad")
    if not held:
        crash(scene, car)


def crash_damage(speed: int) -> Damage:
    """Power is a tenth of the speed."""
    return Damage(speed // 10, next((level for most, level in CRASH_LEVELS if speed <= most), DEADLY))


def crash(scene: ShadowrunScene, car: Sheet) -> None:
    speed = scene.now(car).speed
    headline = scene.headline(f"{car.name} crashes at speed {speed}, {crash_damage(speed)}")
    scene.tell(f"{car.name} crashes", car, gist=f"{car.name} crashed")
    chases.set_speed(scene, car, 0)
    scene.conclude(headline, struck(scene, car, crash_damage(speed)), "wound")


def struck(scene: ShadowrunScene, who: Sheet, code: Damage) -> str:
    """A vehicle resists first, and its riders resist the level that is left. Nobody has a pool for it."""
    who, results, people = scene.now(who), [], [who]
    if vehicle := who.vehicle:
        against, armor = power_less(code, Term("armor", vehicle.armor)), Term("half armor", vehicle.armor // 2)
        test = Test(who, "resist", f"{who.name} resists", Term("Body", vehicle.body), against, helps=(armor,))
        code = code._replace(level=soaked(scene, test, code.level)[0])
        results = [] if who.dead else [f"{who.name} {inflict(scene, who, code.level, stun=False)}"]
        people = [*map(scene.now, scene.encounter.occupants(who))] if code.level else []
    for one in people:
        if not one.dead:
            test = resistance(scene.now(one), code, Term("impact", one.impact), Effort(pool=0))
            results.append(f"{one.name} {soak(scene, test, code)}")
    return "; ".join(results)


def _feedback(scene: ShadowrunScene, car: Sheet) -> None:
    """A rigger resists 6M with Body at a Serious hit, and 6S at destruction. A lost drone dumps them too."""
    driver = scene.encounter.combatant(car.driver)
    if driver is None or not (rigger := scene.now(driver)).rig or rigger.dead:
        return
    code = Damage(6, 3 if car.dead else 2)
    headline = scene.headline(f"{rigger.name} feels it, {code}")
    results = [
        soak(
            scene,
            Test(rigger, "resist", f"{rigger.name} resists", stat_term(rigger, "body"), (Term("Power", 6),)),
            code,
        )
    ]
    if car.dead and car.is_remote:
        shock = Damage(rigger.remote_deck + 4, 3, stun=True)
        test = Test(
            rigger,
            "resist",
            f"{rigger.name} resists being dumped, {shock}",
            stat_term(rigger, "willpower"),
            (Term("Power", shock.power),),
        )
        results.append(f"dumped, {soak(scene, test, shock)}")
        effects.give(scene, rigger, Effect(name="dumped", mod=2, rounds=10))
        scene.change(car, driver="")
    scene.conclude(headline, "; ".join(results), "wound")
