"""How long-running core code reports progress without knowing who listens."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Takes what is being done and the share finished, from 0 to 1, or None if that is unknown."""


def no_progress(message: str, share: float | None) -> None:
    """The listener for callers who do not want progress."""
