"""One spelling for text that is searched and for what people type to find it."""

import re
import unicodedata

MAX_WORDS = 20
# Letters and signs that Unicode does not reduce to what a keyboard has.
_AS_TYPED = str.maketrans("øłđıʼ‘’‐‒–—−\0", "oldi'''----- ")
_AROUND_A_WORD = "\"'“”,;:.?!"


def fold(text: str) -> str:
    """Without case, accents or typography: "Müller’s CO₂" is "muller's co2"."""
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    return re.sub("[\u0300-\u036f]", "", decomposed).translate(_AS_TYPED)


def search_words(query: str) -> list[str]:
    return [word.strip(_AROUND_A_WORD) for word in fold(query).split()[:MAX_WORDS]]
