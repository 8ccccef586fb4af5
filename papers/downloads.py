"""Responses that a browser saves as a file and never displays."""

from collections.abc import Sequence
from io import BytesIO

from django.http import FileResponse
from django.utils.text import slugify

from papers.exports import export_highlights
from papers.models import Paper, Summary


def original_file(paper: Paper) -> FileResponse:
    return FileResponse(
        paper.original.open("rb"),
        as_attachment=True,
        filename=paper.file_name,
        content_type="application/octet-stream",
    )


def highlights_file(summaries: Sequence[Summary], title: object, extension: str) -> FileResponse:
    content = BytesIO(export_highlights(summaries, extension))
    name = slugify(f"highlights {title}")[:60]
    return FileResponse(content, as_attachment=True, filename=f"{name}.{extension}")
