"""`attrs.frozen`, with one `__repr__` for all.

Building classes is the largest part of starting `firefight do`, and a quarter of that is compiling their reprs.
"""

from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _repr(value: Any) -> str:
    parts = (f"{field.name}={getattr(value, field.name)!r}" for field in attrs.fields(type(value)))
    return f"{type(value).__name__}({', '.join(parts)})"


if TYPE_CHECKING:
    from attrs import frozen
else:

    def frozen(cls=None, **options):
        def build(cls):
            cls.__repr__ = _repr
            return attrs.frozen(cls, repr=False, **options)

        return build(cls) if cls else build
