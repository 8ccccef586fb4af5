"""Opens a ZIP of papers one member at a time, so that a bomb never reaches memory."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from papers.errors import InputError
from papers.reading import limits

Member = tuple[str, bytes | InputError]

_CLUTTER = re.compile(r"(?i)(?:^|/)(?:__MACOSX/|\.[^/.]|~\$|Thumbs\.db$|desktop\.ini$)")
_SINGLE_DOCUMENTS = {"[Content_Types].xml", "mimetype"}  # Office's and OpenDocument's
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError),
    *(OSError, ValueError, OverflowError, NotImplementedError),
)
_ENCRYPTED = 0x1
_HARMLESS_BYTES = 10 * limits.MEGABYTE
_BOMB = "The file unpacks to hundreds of times its size (a ZIP bomb)."


def unpack(data: bytes, name: str = "") -> Iterator[Member]:
    """Yield each member of a ZIP as (its path inside, its bytes or the reason for refusing it).

    Any other file, a DOCX included, is yielded as it is, and a ZIP refused as a whole is
    yielded once under its own name. Nothing is raised.
    """
    if not is_zip(data):
        yield name, data
        return
    try:
        archive = open_zip(data)
    except InputError as error:
        yield name, error
        return
    members = [m for m in archive.infolist() if m.filename[-1:] not in "/\\"]
    members = [m for m in members if not is_clutter(m.filename)]
    if is_single_document(archive):
        yield name, data
    elif not members:
        yield name, InputError("The ZIP file holds no papers.")
    else:
        for member in members:
            try:
                yield _name(member), read_member(archive, member)
            except InputError as error:
                yield _name(member), error


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_single_document(archive: zipfile.ZipFile) -> bool:
    return not _SINGLE_DOCUMENTS.isdisjoint(archive.namelist())


def is_clutter(path: str) -> bool:
    """Hidden files, and what Finder, Explorer and Word leave beside a person's own."""
    return bool(_CLUTTER.search(path.replace("\\", "/")))


def open_zip(data: bytes) -> zipfile.ZipFile:
    too_many = f"The ZIP file holds more than the limit of {limits.MAX_ZIP_MEMBERS:,} files."
    # Counted before the directory is parsed, which for millions of entries takes gigabytes.
    if data.count(b"PK\x01\x02") > 50 * limits.MAX_ZIP_MEMBERS:
        raise InputError(too_many)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE as error:
        raise InputError(
            "The file is a damaged or truncated ZIP or DOCX. Download or save it again."
        ) from error
    members = archive.infolist()
    if sum(not is_clutter(member.filename) for member in members) > limits.MAX_ZIP_MEMBERS:
        raise InputError(too_many)
    # A member that is a bomb by itself is refused by itself.
    unpacked = sum(m.file_size for m in members if not _is_bomb(m.file_size, m.compress_size))
    if _is_bomb(unpacked, len(data)):
        raise InputError(_BOMB)
    if unpacked > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            "The ZIP file would unpack to more than the limit of "
            f"{limits.MAX_UNPACKED_BYTES // limits.MEGABYTE:,} MB."
        )
    return archive


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise InputError("The ZIP file is encrypted. Unpack it with its password first.")
    if _is_bomb(member.file_size, member.compress_size):
        raise InputError(_BOMB)
    limits.check_size(member.file_size)
    # zipfile bounds its output only for these two, and the declared size may be a lie.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("The ZIP file uses an unusual compression method. Zip it again.")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except _DAMAGE as error:
        raise InputError("This part of the ZIP file is damaged.") from error


def _is_bomb(unpacked: int, packed: int) -> bool:
    return unpacked > max(packed * limits.MAX_COMPRESSION_RATIO, _HARMLESS_BYTES)


def _name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then assumes an old code page."""
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename
