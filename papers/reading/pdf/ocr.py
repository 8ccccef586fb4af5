"""Give a scan a text layer with OCRmyPDF, where that program is installed."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from papers.errors import InputError
from papers.reading import limits

MAX_PAGES = 100


def is_available() -> bool:
    return shutil.which("ocrmypdf") is not None


def recognise(data: bytes, *, replace_text: bool) -> bytes:
    """The same PDF with recognised text. Pages that have text keep it, unless `replace_text`."""
    with tempfile.TemporaryDirectory(prefix="scisumm-ocr-") as folder:
        scan, result = Path(folder, "scan.pdf"), Path(folder, "result.pdf")
        scan.write_bytes(data)
        command = [
            *("ocrmypdf", "--quiet", "--output-type", "pdf", "--optimize", "0", "--jobs", "2"),
            *("--rotate-pages", "--force-ocr" if replace_text else "--redo-ocr", scan, result),
        ]
        try:
            subprocess.run(
                command,
                check=True,
                # Tesseract's threads spin when the cores are busy.
                env={**os.environ, "OMP_THREAD_LIMIT": "1"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=0.9 * limits.MAX_WALL_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            raise InputError("This PDF needs OCR, which took longer than the limit.") from error
        except (subprocess.CalledProcessError, OSError) as error:
            raise InputError(
                "This PDF needs OCR, which failed. Run ocrmypdf on it yourself to see why."
            ) from error
        return result.read_bytes()
