"""What the text of a cell in a table of ratings means."""

import re
import unicodedata
from functools import lru_cache

MISSING = {"", "na", "n/a", "#n/a", "n.a.", "<na>", "nan", "null", "none", "-", "–", "—", "."}
_NO = MISSING | {"0", "0.0", "false", "no"}


@lru_cache(maxsize=4096)
def as_number(text: str) -> float | None:
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    is_number = re.fullmatch(r"[+-]?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?", text)
    return float(text.replace(",", ".")) if is_number else None


@lru_cache(maxsize=65_536)
def as_name(name: str) -> str:
    """Without the differences that no one can see."""
    name = " ".join(re.sub("[\u200b\u2060\ufeff]", "", name).split())
    return unicodedata.normalize("NFC", name)


def as_flag(text: str) -> str:
    return "" if text.casefold() in _NO else text
