"""The editor on a combatant. It takes what a player calls gear but a sheet keeps elsewhere: fittings and drones."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

from firefight.app.screen.dialogs.picker import Pick
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.prep.editor import Editor
from firefight.app.screen.prep.library import drones_in_stock
from firefight.rules.fight.weapons import BaseWeapon
from firefight.rules.schema.annotations import Name, shape
from firefight.rules.schema.documents import Document, summary
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import key, matching, pick, spoken

DRONES = "drones"
_DRONES_ROW = Annotated[tuple[Name, ...], "The drones that they drive, by name"]
_GEAR = ("weapons", "items")


class SheetEditor(Editor):
    def __init__(
        self,
        view: FightView,
        title: str,
        data: Document,
        save: Callable[[Document, Sequence[str]], object],
        drones_here: Sequence[str] = (),
    ) -> None:
        """`save` takes the sheet, and the names of its drones. Each is one of `drones_here`, or is in the library."""
        self._drones = list(dict.fromkeys([*drones_here, *drones_in_stock(view)]))

        def save_apart(data: Document) -> None:
            drones = data.pop(DRONES, ())
            save(data, drones)

        super().__init__(view, title, view.game.sheet, data, save_apart)

    def fields(self) -> dict[str, Any]:
        return super().fields() | ({DRONES: _DRONES_ROW} if self._drones and not self.levels[1:] else {})

    def suggestions(self, name: Any, kind: Any) -> list[str]:
        fittings = [spoken(word) for word in self.view.game.fittings]
        if name == DRONES:
            return self._drones
        return [*super().suggestions(name, kind), *(fittings if self._takes_fittings(name) else ())]

    def brief(self, entry: Document) -> str:
        return super().brief(entry) + (f" ({summary(entry['modifiers'])})" if entry.get("modifiers") else "")

    def _takes_fittings(self, name: Any) -> bool:
        record = shape(self.level.kind).base
        return name == "modifiers" if issubclass(record, BaseWeapon) else name in _GEAR and not self.levels[1:]

    def _enter(self, name: Any, kind: Any, text: str) -> None:
        parts = [part.strip() for part in text.split(",") if part.strip()]
        if name == DRONES:
            self._put(name, [pick(part, self._drones, "drone") for part in parts] or None)
        elif not self._takes_fittings(name):
            super()._enter(name, kind, text)
        elif name == "modifiers":
            super()._enter(name, kind, ",".join(self.view.game.fittings.get(key(part), part) for part in parts))
        else:
            self._enter_gear(name, kind, parts)

    def _enter_gear(self, name: str, kind: Any, parts: Sequence[str]) -> None:
        """Among weapons, a fitting goes on the gun that it follows. Among items, it goes on every gun."""
        known, fittings = super().suggestions(name, kind), self.view.game.fittings
        data, before = self.level.data, {row: self.level.data.get(row) for row in _GEAR}
        gun = ""
        try:
            for part in parts:
                meant = {fittings[word] for word in matching(part, [*fittings])}
                if len(meant) == 1 and not matching(part, known):
                    self._fit(data, meant.pop(), gun, every_gun=name != "weapons")
                elif name != "weapons":
                    super()._enter(name, kind, part)
                elif (gun := pick(part, known, "weapon")) not in (one.get("name") for one in data.get(name, ())):
                    super()._enter(name, kind, gun)
        except Refusal:
            for row, value in before.items():  # the line stays open, and is entered again as a whole
                self._put(row, value)
            raise

    def _fit(self, data: Document, modifier: str, gun: str = "", *, every_gun: bool) -> None:
        game, weapons = self.view.game, list(data.get("weapons", ()))
        sheet = read(game.sheet, {"name": "Anyone", "weapons": weapons})
        guns = [n for n, one in enumerate(sheet.weapons) if game.is_gun(sheet, one.name) and not one.is_blast]
        if not guns:
            raise Refusal(f"A {spoken(modifier)} goes on a gun. Give them one first.")
        named = [n for n in guns if sheet.weapons[n].name == gun]
        for n in guns if every_gun else named or guns[-1:]:
            weapons[n] = weapons[n] | {"modifiers": [*dict.fromkeys([*weapons[n].get("modifiers", ()), modifier])]}
        data["weapons"] = weapons

    def _other_picks(self) -> list[Pick]:
        sheet = self.levels[0]
        if len(self.levels) != 2 or sheet.at not in _GEAR:
            return []

        def fit(modifier: str) -> None:
            self._fit(sheet.data, modifier, every_gun=sheet.at != "weapons")
            self.level.data = sheet.data[sheet.at]
            self.stack.say(f"{'The last gun' if sheet.at == 'weapons' else 'Every gun'} has it now.", "good")

        return [Pick(spoken(word).capitalize(), partial(fit, one)) for word, one in self.view.game.fittings.items()]
