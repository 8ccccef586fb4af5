"""Keep a spreadsheet from running CSV text as a formula, in a way that can be undone."""

import re

# Text that already has apostrophes before such a sign gets one more, so `unguard` is exact.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
