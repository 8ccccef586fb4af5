"""Tells a word broken at a line's end ("exam-ple") from a compound ("well-known")."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"(?<![^\W\d_])[^\W\d_]{1,40}[-\xad]\s+\w+")
_HEAD = re.compile(r"[^\W\d_]+(?=-$)")
_KEEP_HYPHEN = frozenset(["well", "self", "so", "ill", "half", "cross"])


class Hyphens:
    """Goes by the paper's own usage, and failing that by a dictionary."""

    def __init__(self, text: str) -> None:
        self._used: Counter[str] = Counter()
        # The halves of a broken word are no evidence of anything.
        for word in _WORD.findall(_BROKEN.sub(" ", text.lower())):
            parts = word.split("-")
            self._used.update([*parts, *map("-".join, pairwise(parts))])

    def is_word(self, word: str) -> bool:
        import simplemma  # slow to import, and most formats never ask

        return word.lower() in self._used or simplemma.is_known(word.lower(), lang="en")

    def joint(self, line: str, following: str) -> str:
        """What becomes of the hyphen that ends `line`: "", "-", or "- " in "pre- and post-"."""
        head_match, tail_match = _HEAD.search(line[-80:]), _WORD.match(following)
        if not head_match or not tail_match:
            return "- " if line.endswith(" -") else "-"
        head, tail = head_match[0], tail_match[0].split("-")[0]
        if tail in ("and", "or") and not self.is_word(head + tail):
            return "- "
        return "" if self._is_broken(head, tail) else "-"

    def join(self, lines: Sequence[str]) -> str:
        pieces = [
            line[:-1] + self.joint(line, following) if line.endswith("-") else f"{line} "
            for line, following in pairwise(lines)
        ]
        return "".join([*pieces, *lines[-1:]])

    def _is_broken(self, head: str, tail: str) -> bool:
        whole, compound = self._used[(head + tail).lower()], self._used[f"{head}-{tail}".lower()]
        if whole or compound:
            return whole >= compound
        if head.lower() in _KEEP_HYPHEN and len(tail) > 4 and self.is_word(tail):
            return False
        if self.is_word(head + tail):
            return True
        if head[-1].isupper() != tail[0].isupper() or len(head) == 1:
            return False
        return not (self.is_word(head) and self.is_word(tail) and len(tail) > 2)
