"""The money on a sheet, such as `Cash: 300`, or `250 eb` among the gear."""

import re

from firefight.rules.fight.belongings import CASH
from firefight.saves.importers.draft import SheetDraft

_MONEY = r"(?:eb|euro(?:s|bucks|dollars)?|eddies|nuyen|¥|€\$?|\$)"
_SUM = re.compile(
    rf"(?P<label>(?:cash|money|nuyen|eddies): ?)?(?P<sign>{_MONEY} ?)?"
    rf"(?P<amount>\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}})(?P<unit> ?{_MONEY})?(?: (?:in )?cash)?",
    re.I,
)


def read_sum(draft: SheetDraft, text: str, section: str) -> bool:
    """Return whether the item is a sum of money. One with no label waits until the whole block has been read."""
    found = _SUM.fullmatch(text)
    if not found or not (found["label"] or (section == "gear" and (found["sign"] or found["unit"]))):
        return False
    amount = int(found["amount"].replace(",", ""))
    if found["label"] and "awards" not in draft.sheet:
        draft.give("awards", {CASH: amount})
    else:
        draft.collect("sums", (text, amount))
    return True


def finish_sums(draft: SheetDraft) -> None:
    """A lone sum among the gear is taken to be their cash. Several are more likely prices."""
    is_cash = len(draft.hints.get("sums", ())) == 1 and "awards" not in draft.sheet
    for text, amount in draft.collected("sums"):
        if is_cash and draft.give("awards", {CASH: amount}):
            draft.guess(f"{text} is their cash")
        else:
            draft.note(text)
