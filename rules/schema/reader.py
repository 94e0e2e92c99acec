"""Plain data as people write it, read into the values that `schema` describes."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Shape, field_named, fields, required, shape
from firefight.rules.schema.documents import Document, Shelves, merged
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.words import counted, key, quoted, suggestion, whole_number, yes_or_no

_WORDS = tuple[str, ...]


def read(kind: Any, raw: object, shelves: Shelves | None = None) -> Any:
    """The value that `raw` describes, or a refusal that lists all that is wrong with it."""
    reader = Reader(shelves)
    value = reader.read(kind, raw)
    reader.finish()
    return value


class Reader:
    """Reads on past mistakes, so that all of them are reported at once."""

    def __init__(self, shelves: Shelves | None = None) -> None:
        self.shelves = shelves
        self.problems: list[str] = []
        self._place: list[str] = []
        self._losses = 0

    def complain(self, message: str, *, lost: bool = True) -> None:
        """An unknown key loses no value, so its record is still built, and checked further."""
        self._losses += lost
        self.problems.append(f"{', '.join(self._place)}: {message}" if self._place else message)
        if len(self.problems) >= limits.ITEMS:
            self.finish()

    def finish(self) -> None:
        if len(self.problems) == 1:
            raise Refusal(self.problems[0])
        if self.problems:
            raise Refusal(f"{counted(len(self.problems), 'problem')}:", self.problems)

    def read(self, kind: Any, raw: object, place: str = "") -> Any:
        """The value, or None after a complaint."""
        wanted, before, depth = shape(kind), self._losses, len(self._place)
        if place:
            self._place.append(place)
        try:
            if wanted.optional and (raw is None or (isinstance(raw, str) and key(raw) in ("", "none"))):
                return "none" if "none" in wanted.parts and raw else None
            value = self._READERS[wanted.form](self, wanted, raw)
            if self._losses > before:
                return None
            for check in wanted.checks:
                value = check(value)
            return value
        except Refusal as refusal:
            if refusal.details:
                raise
            self.complain(refusal.cause)
            return None
        finally:
            del self._place[depth:]

    def _value(self, wanted: Shape, raw: object) -> object:
        if isinstance(raw, dict | list):
            raise Refusal("This takes one value, not a list or a table.")
        if type(raw) is int:
            whole_number(raw)  # refuses one that is too large even to print
        if wanted.base is bool:
            return yes_or_no(raw)
        if wanted.base is int:
            return whole_number(raw)
        if wanted.base is float:
            return _factor(raw)
        text = printable(str(raw)).strip()
        if len(text) > limits.TEXT:
            raise Refusal(f"This text is too long. Keep it to {limits.TEXT:,} characters.")
        return text

    def _choice(self, wanted: Shape, raw: object) -> object:
        word = str(self._value(wanted, raw))
        for choice in wanted.parts:
            if choice == word or key(choice).replace("_", "") == key(word).replace("_", ""):
                return choice
        raise Refusal(f"{quoted(word)} is not a choice here. {suggestion(word, wanted.parts)}")

    def _list(self, wanted: Shape, raw: object) -> tuple[Any, ...]:
        if isinstance(raw, str):
            raw = [part for part in raw.split(",") if part.strip() and key(raw) != "none"]
        items = raw if isinstance(raw, list | tuple) else [raw]
        if len(items) > limits.ITEMS:
            raise Refusal(f"This list has {len(items):,} entries. Keep it to {limits.ITEMS:,}.")
        return tuple(self.read(wanted.parts[0], item, label(item, n)) for n, item in enumerate(items, 1))

    def _map(self, wanted: Shape, raw: object) -> dict[Any, Any]:
        if wanted.shelf and isinstance(raw, list):
            names = (read(str, name) for name in raw)
            raw = {name: self._from_shelf(wanted.shelf, name).get("rating") for name in names}
        if wanted.blank is not None and isinstance(raw, str | list):
            raw = dict.fromkeys(read(_WORDS, raw), wanted.blank)
        if not isinstance(raw, dict):
            raise Refusal("This takes a table, such as { name = 3 }.")
        if wanted.two_deep:
            raw = dict(_flattened(raw))
        if len(raw) > limits.ITEMS:
            raise Refusal(f"This table has {len(raw):,} entries. Keep it to {limits.ITEMS:,}.")
        table: dict[Any, Any] = {}
        for word, item in raw.items():
            name = self.read(wanted.parts[0], word)
            if name is not None and name in table:
                self.complain(f"{name} is given twice. Keep one.")
            table[name] = self.read(wanted.parts[1], item, word)
        return table

    def _record(self, wanted: Shape, raw: object) -> object:
        record, before = wanted.base, self._losses
        if isinstance(raw, record):  # a part that an edit has left alone
            return raw
        given = self._with_template(record, raw)
        kinds = fields(record)
        values = {name: self.read(kinds[name], item, name) for name, item in given.items()}
        for name in required(record):
            if name not in given:
                self.complain(f"{name} is missing. Add {name} = ...")
        return record(**values) if self._losses == before else None

    def _with_template(self, record: type, raw: object) -> Document:
        """A record's table, laid over the library entry that it names."""
        shelf = getattr(record, "SHELF", "") if self.shelves else ""
        if hasattr(record, "SHORT") and isinstance(raw, str | int):
            raw = {record.SHORT: getattr(record, "NAMED", {}).get(key(str(raw)).replace("_", "-"), raw)}
        if shelf and isinstance(raw, str):
            raw = {"template": raw}
        if not isinstance(raw, dict):
            raise Refusal('This takes a table, such as { name = "..." }.')
        if not self.shelves or not shelf:
            return self._keyed(record, raw)
        given = self._keyed(record, {word: item for word, item in raw.items() if key(word) != "template"})
        template = next((read(str, item) for word, item in raw.items() if key(word) == "template"), None)
        name = given.get("name")
        too_little = required(record).keys() - given.keys()
        if template is None and too_little and isinstance(name, str) and key(name) in self.shelves(shelf):
            template = name
        return given if template is None else self._over(record, self._from_shelf(shelf, template), given)

    def _keyed(self, record: type, raw: Document) -> Document:
        given: Document = {}
        ignored = getattr(record, "IGNORED", ())
        for word, item in raw.items():
            name = field_named(record, word)
            if word in ignored:
                continue
            if name is None:
                known = [name for name, kind in fields(record).items() if shape(kind).about]
                hint = suggestion(word, known or fields(record))
                self.complain(f"{quoted(word)} is not a key here. {hint}", lost=False)
            elif name in given:
                self.complain(f"{name} is given twice. Keep one.")
            else:
                given[name] = item
        return given

    def _over(self, record: type, template: Document, given: Document) -> Document:
        base = self._keyed(record, template)
        for name in base.keys() & given.keys():
            wanted = shape(fields(record)[name])
            if wanted.form == "map" and isinstance(base[name], dict) and isinstance(given[name], dict):
                # `bod = 9` must replace the template's `body`, not stand beside it.
                replaced = {Reader().read(wanted.parts[0], word) for word in given[name]}
                kept = [word for word in base[name] if Reader().read(wanted.parts[0], word) not in replaced]
                base[name] = {word: base[name][word] for word in kept}
        return merged(base, given)

    def _from_shelf(self, shelf: str, name: str) -> Document:
        entries = self.shelves(shelf) if self.shelves else {}
        if key(name) not in entries:
            known = [str(entry["name"]) for entry in entries.values()]
            raise Refusal(f"The library has no {shelf} {quoted(name)}. {suggestion(name, known)}")
        return entries[key(name)]

    _READERS: Mapping[str, Callable[..., Any]] = {
        "value": _value,
        "choice": _choice,
        "list": _list,
        "map": _map,
        "record": _record,
    }


def _flattened(table: Document) -> Iterator[tuple[str, object]]:
    for word, item in table.items():
        if isinstance(item, dict):
            yield from ((f"{word} {inner}", value) for inner, value in item.items())
        else:
            yield word, item


def label(item: object, number: int) -> str:
    if not isinstance(item, dict):
        return ""
    for word, value in item.items():
        if word.casefold() in ("name", "template") and isinstance(value, str):
            return quoted(value)
        is_a_number = value in range(limits.NUMBER) if isinstance(value, int) else str(value)[:1].isdecimal()
        if word.casefold() in ("at", "on") and is_a_number:
            return f"{word.casefold()} {str(value)[:20]}"
    return f"number {number}"


def _factor(raw: object) -> float:
    try:
        number = float(str(raw))
    except ValueError:
        number = -1
    if not 0 <= number <= limits.RATING:
        raise Refusal(f"{quoted(raw)} is not a factor. Write a number from 0 to {limits.RATING}, such as 0.5.")
    return number
