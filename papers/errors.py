"""The exceptions whose messages are written for the user."""


class InputError(Exception):
    """Input that cannot be used. The message names the cause and, where there is one, the fix.

    Commands, pages, the API and jobs all show it as it stands, without a traceback.
    """


class NeedsOcrError(InputError):
    """The file could be read by OCR, which is slow, and the caller did not allow that."""
