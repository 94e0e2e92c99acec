"""Seats as they were saved before they had ids."""

from typing import Any


def with_todays_fields(document: dict[str, Any]) -> dict[str, Any]:
    """An old seating does not say whether its links were renewed, so it counts as used, and no older one replaces it.

    Its seats get their ids when it next shows a fight.
    """
    return {"used": True} | document
