"""Text from bytes, however an editor, a spreadsheet or a mail program saved them."""

import codecs
import re

from papers.errors import InputError

__all__ = ["decode", "repair_mojibake"]

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_BYTES = 65536
_WINDOWS_1252 = [bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)]
_CONTINUATION = re.escape("".join(_WINDOWS_1252[0x80:0xC0]))
_MOJIBAKE = re.compile(f"[Â-ß][{_CONTINUATION}]|[à-ï][{_CONTINUATION}]{{2}}")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_NEWLINE = re.compile("\r\r\n|\r\n?|\u2028")


def decode(data: bytes) -> str:
    """Return the text with "\\n" for every line ending, or raise InputError if it is not text."""
    text = _decode(data)
    sample = text[:_SAMPLE_BYTES]
    if len(_CONTROL.findall(sample)) > 2 + len(sample) // 50:
        raise InputError("This is not a text file: it holds binary data.")
    text = repair_mojibake(text).replace("\ufeff", "").replace("\x00", "").rstrip("\x1a")
    return _NEWLINE.sub("\n", text)


def repair_mojibake(text: str) -> str:
    """Undo UTF-8 that was read as Windows-1252 and saved again ("Ã©" for "é")."""
    if not _MOJIBAKE.search(text):
        return text
    import ftfy  # slow to import, and seldom needed

    return "\n".join(
        ftfy.fix_encoding(line) if _MOJIBAKE.search(line) else line for line in text.split("\n")
    )


def _decode(data: bytes) -> str:
    if encoding := _wide_encoding(data):
        return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    valid = data.decode("utf-8", "ignore")
    stray_bytes = len(data) - len(valid.encode())
    wide_characters = len(valid) - len(valid.encode("ascii", "ignore"))
    if wide_characters >= stray_bytes:
        return data.decode("utf-8", "windows-1252-fallback")
    return _decode_legacy(data)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 8 and min(even, odd) < max(even, odd) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_legacy(data: bytes) -> str:
    """Western text is told by its sparse accents: detectors misjudge a few accented letters."""
    sample = data[:_SAMPLE_BYTES]
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    if in_runs > len(sample) / 10:
        from charset_normalizer import from_bytes

        if guess := from_bytes(sample).best():
            return data.decode(guess.encoding, "replace")
    # Old Mac programs put their accented letters where Windows has rare signs, or nothing.
    mac = len(
        re.findall(rb"[a-z][\x81\x87-\x8f]|[A-Za-z][\x95\x9d\x9f][a-z]|[a-z]\xd5[st]\b", sample)
    )
    windows = len(re.findall(rb"[a-z][\xdf-\xff]|[\x91-\x94\x96\x97]", sample))
    if mac > windows:
        return data.decode("mac-roman")
    return data.decode("cp1252", "windows-1252-fallback")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _WINDOWS_1252[error.object[error.start]], error.start + 1


codecs.register_error("windows-1252-fallback", _as_windows_1252)
