"""JSON: one character, a list of them, or a tracker's export that holds such a list."""

import json
import re
from itertools import islice

from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.saves.importers.exports import plain
from firefight.saves.importers.exports.values import Table, as_text, table
from firefight.saves.importers.findings import Blocks, must_fit
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.text import excerpt

_START = re.compile(r'(?:\s*+(?://|#)[^\n]*+){0,9}+\s*+(?P<json>)(?:\[\s*+)*+(?:\{\s*+(?:["“”\'}]|/[/*])|\]\s*+\Z)')
# Strings are matched so that they are passed over. One that is never closed runs to the end of its line.
_LOOSE = re.compile(r'("(?:\\.|[^"\\\n])*+"?)|//[^\n]*+|,(?=\s*+[\]}])')
_BETWEEN = re.compile(r"[\s,]*+")
_LISTS = ("opponents", "combatants", "characters", "npcs", "templates", "actors", "items", "data")
_OF_A_CHARACTER = {"stats", "ref", "body", "attributes", "system"}
_MOST_TABLES, _MOST_VALUES = 200_000, 800_000


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_exports(text: str, importer: Importer) -> Blocks:
    result = Blocks([], [])
    for number, entry in enumerate(_entries(text), 1):
        known = next(filter(None, (export(entry) for export in importer.exports)), None)
        if blocks := known or plain.read_character(entry, importer):
            result.blocks.extend(blocks)
            must_fit(len(result.blocks))
        else:
            name, keys = excerpt(as_text(entry.get("name"))), excerpt(", ".join(islice(entry, 20)))
            result.left_out.append(f"entry {number} {name}, whose keys name no stat of this game: {keys}")
    return result


def _entries(text: str) -> list[Document]:
    if text.count("{") + text.count("[") > _MOST_TABLES or text.count(",") > _MOST_VALUES:
        raise Refusal("It holds far more values than a fight's characters can have. Export fewer at a time.")
    done = start.start("json") if (start := _START.match(text)) else 0
    text = text[:done] + _LOOSE.sub(lambda match: match[1] or "", text[done:]).rstrip()
    decoder = json.JSONDecoder(object_pairs_hook=Table, strict=False)
    entries: list[Document] = []
    try:
        # Templates that were pasted one after another are a list too.
        while done < len(text):
            value, done = decoder.raw_decode(text, done)
            _gather(value, entries)
            done = gap.end() if (gap := _BETWEEN.match(text, done)) else done
    except json.JSONDecodeError as error:
        curly = re.search("[“”]", text[max(0, error.pos - 40) : error.pos + 40])
        remedy = "Retype its curly quotes as straight ones." if curly else "Export or copy it again, whole."
        raise Refusal(f"It is broken JSON, at line {error.lineno}: {error.msg}. {remedy}") from None
    except RecursionError:
        raise Refusal("It is nested far too deeply. Check that it is the right file.") from None
    except ValueError:
        raise Refusal("It holds a number that is far too large. Use a smaller one.") from None
    return entries


def _gather(value: object, entries: list[Document]) -> None:
    if isinstance(value, list):
        for item in value:
            _gather(item, entries)
    elif isinstance(value, dict):
        lists = [value[name] for name in _LISTS if isinstance(value.get(name), list | dict)]
        if lists and not (value.keys() & _OF_A_CHARACTER or value.keys() >= {"name", "type"}):
            _gather(lists, entries)
        elif not value.keys() & _OF_A_CHARACTER and (inner := _characters_in(value)):
            _gather(inner, entries)
        else:
            entries.append(value)
            must_fit(len(entries))


def _characters_in(value: Document) -> list[object]:
    """Characters may be listed under any key, or each may stand under their own name."""
    found: list[object] = []
    for word, one in table(value).as_spelt():
        if isinstance(one, list) and any(table(first).keys() & _OF_A_CHARACTER for first in one[:1]):
            found.append(one)
        elif table(one).keys() & _OF_A_CHARACTER and "name" not in value:
            found.append(one if "name" in one else Table([("name", word), *one.as_spelt()]))
    return found
