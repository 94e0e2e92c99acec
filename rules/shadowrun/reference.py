"""The help screen's tables."""

from firefight.rules.engine.rule_set import Reference
from firefight.rules.schema.words import spoken
from firefight.rules.shadowrun.checks.battlefield import SIGHT
from firefight.rules.shadowrun.magic import spirits
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.damage_codes import LEVELS
from firefight.rules.shadowrun.sheet.settings import HouseRules


def reference(settings: HouseRules) -> list[Reference]:
    penalties = (*(f"+{modifier}" for modifier in settings.wound_modifiers), "unconscious")
    levels = [
        [name, str(boxes), penalty]
        for name, boxes, penalty in zip(LEVELS[1:], settings.boxes[1:], penalties, strict=True)
    ]
    modifiers = {
        **settings.all_modifiers,
        **{name: settings.modifier(name) for name in settings.RULE_MODIFIERS},
        "each aim": -1,
    }
    ammunition = [
        [spoken(name), f"{a.power:+}", a.armor, "Stun" if a.stun else ""] for name, a in settings.all_ammunition.items()
    ]
    colors = [
        [
            name,
            f"{c.steps_from}-{c.steps_from + 2}",
            f"+{c.ic_dice}d6",
            str(c.intruder_tn),
            str(c.ic_tn),
            c.ic_damage,
            c.dump_shock,
        ]
        for name, c in tables.COLORS.items()
    ]
    return [
        Reference("Wound levels: one for each full 2 net successes", [["Level", "Boxes", "Target numbers"], *levels]),
        Reference(
            "Ranges", [["Range", "TN"], *([band, str(settings.range_term(band, "").value)] for band in tables.RANGES)]
        ),
        Reference(
            "Modifiers to the target number",
            [["Modifier", "Value"], *([spoken(n), f"{v:+}"] for n, v in modifiers.items())],
        ),
        Reference(
            "Spirits: Force plus",
            [
                ["Kind", "Body", "Quickness", "Strength", "Reaction"],
                *([kind, *(f"{n:+}" for n in plus)] for kind, plus in spirits.KINDS.items()),
            ],
        ),
        Reference(
            "Light and smoke",
            [
                ["", "Plain", "Low-light", "natural", "Thermal", "natural"],
                *([name, *map(str, row)] for name, row in SIGHT.items()),
            ],
        ),
        Reference("Ammunition", [["Kind", "Power", "Armor", ""], *ammunition]),
        Reference("Hosts", [["Color", "Steps", "IC init", "Hit decker", "Hit IC", "IC damage", "Dump"], *colors]),
    ]
