"""Small tools for text as it is pasted. Each runs in linear time."""

import re
import unicodedata

from firefight.rules.schema.errors import printable

_SAME = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑‒―", "-"),
        **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
        **dict.fromkeys("\u00ad\u200b\u2060\ufeff", ""),
        **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
        **dict.fromkeys("•◦▪●‣", "•"),
        **{"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "×": "x", "½": "1/2"},
        **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    }
)
_MARKUP = re.compile(r"\*\*|__|`|\$|\'{2,5}+|^(?:> ?)++(?:\[![\w-]++\][-+]? ?)?", re.M)
_ESCAPE = re.compile(r"\\++(?![^\W_])|(?<![^\s(])\\++")
_LINK = re.compile(
    r"!\[\[[^\[\]\n]{0,200}+\]\]|\[\[(?:[^\[\]|\n]{0,200}+\|)?([^\[\]\n]{0,200}+)\]\]"
    r"|\[([^\[\]\n]{1,200}+)\]\((?:https?:|[#./]|[^\s()]{0,200}?\.(?:md|html?))[^\s()]{0,400}+\)"
)
_BREAKING = "br|div|p|li|[uo]l|tr|td|th|table|h[1-6]"
_TAGS = (
    (re.compile(r"<h([1-6])\b[^<>]{0,200}+>\s*+", re.I), lambda tag: f"\n{'#' * int(tag[1])} "),
    (re.compile(r"</t[dh]>\s*+<t[dh]\b[^<>]{0,200}+>", re.I), lambda _: "\t"),
    (
        re.compile(rf"(?:[ \n]{{0,40}}+</?(?:{_BREAKING})\b[^<>]{{0,200}}+>)++[ \n]*+", re.I),
        lambda _: "\n",
    ),
    (re.compile(r"</?(?:a|font|span|small|img)\b[^<>]{0,400}+>", re.I), lambda _: ""),
)
_WIKI_HEADING = re.compile(r"^(={2,6}+) ?([^=\n]{1,200}?) ?\1 *+$", re.M)
_WRAPPING = re.compile(r"\x1b\[[\d;]{0,20}+m|</?(?:b|i|em|strong|u|span)>|^```\w{0,12}+ *+$", re.M)
_SPLIT_WORD = re.compile(r"(?<=[A-Za-z][a-z])-\n(?=[a-z]{2})")
_ACCENTED = re.compile(r"\w[\u0300-\u036f]{1,4}+")
_DENIED = re.compile(r"\b(?:(?:no|not|without|w/o) |non-)[A-Za-z][A-Za-z -]*+", re.I)
_BRACKET = re.compile(r"[()\[\]]")
_NOTHING = {"", "-", "--", "n/a", "na", "none", "nil", "null", "nothing", "no"}
_LONGEST_BRACKET = 600


def tidy(text: str) -> str:
    """Normalise line ends, dashes and spaces, and remove what a terminal, web page or chat leaves on copied text."""
    # macOS stores accents apart, and such a name would never match one that is typed.
    text = _ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)
    return _WRAPPING.sub("", text.replace("\r\n", "\n").translate(_SAME)).replace("&nbsp;", " ").replace("&amp;", "&")


def unmarked(text: str) -> str:
    """Remove Markdown, wiki and HTML markup, and rejoin words that are hyphenated across two lines."""
    for tag, plain in _TAGS if "<" in text else ():
        text = tag.sub(plain, text)
    text = _WIKI_HEADING.sub(lambda heading: f"{'#' * len(heading[1])} {heading[2]}", unlinked(text))
    return _SPLIT_WORD.sub("", _MARKUP.sub("", text))


def unlinked(text: str) -> str:
    """Remove links and backslash escapes: `[[Rook]]` and `[Rook](rook.md)` become Rook."""
    return _LINK.sub(lambda link: link[1] or link[2] or "", _ESCAPE.sub("", text))


def squeezed(text: str) -> str:
    return " ".join(text.split())


def affirmed(text: str) -> str:
    """Remove the phrases that deny something, such as `no smartlink` and `non-smart`."""
    return _DENIED.sub("", text)


def is_nothing(text: str) -> bool:
    return text.strip(" .").casefold() in _NOTHING


def excerpt(text: str, most: int = 70) -> str:
    short = printable(squeezed(text[: most * 20]))
    return f'"{short if len(short) <= most else short[: most - 3] + "..."}"'


def brackets(text: str) -> list[tuple[int, int]]:
    """Return the spans of the outermost pairs of brackets. A bracket that is never closed is ignored."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for mark in _BRACKET.finditer(text):
        if mark[0] in "([":
            opened.append(mark.start())
        elif opened and mark.end() - (start := opened.pop()) <= _LONGEST_BRACKET:
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, mark.end()))
    return pairs


def masked(text: str) -> str:
    """Blank out what is inside brackets, so that a search sees only the top level."""
    parts, done = [], 0
    for start, end in brackets(text):
        parts += [text[done:start], "(", "\0" * (end - start - 2), ")"]
        done = end
    return "".join(parts) + text[done:]


def name_and_details(item: str, at: int) -> tuple[str, str]:
    """Split a piece of gear around the number at this position, which is in its details."""
    for start, end in brackets(item):
        if start < at < end and item[:start].strip():
            return bare(item[:start]), f"{item[start + 1 : end - 1]} {item[end:]}".strip()
    cut = max(masked(item).rfind(mark, 0, at) for mark in (":", "(", " - "))
    cut = at if cut <= 0 else cut
    return bare(item[:cut]), item[cut:].lstrip(":- ")


def bare(name: str) -> str:
    return name.strip(" \t\n:;,-=|*_•").rstrip("([ ").removeprefix("and ").removeprefix("& ")
