from argparse import ArgumentParser
from typing import Any

from papers.commands import Record, SciSummCommand
from papers.document import Document
from papers.errors import InputError
from papers.reading import read_paths


class Command(SciSummCommand):
    help = "Read papers and print their title, abstract, highlights and sentences."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a paper, a ZIP or a folder")
        parser.add_argument("--json", action="store_true", help="print one JSON line a paper")

    def handle(self, *args: Any, **options: Any) -> None:
        records = (_record(label, result) for label, result in read_paths(options["files"]))
        self.print_records(records, as_json=options["json"], render=_render)


def _record(label: str, document: Document | InputError) -> Record:
    if isinstance(document, InputError):
        return {"file": label, "error": str(document)}
    return {
        "file": label,
        "format": document.source_format,
        "title": document.title,
        "authors": document.authors,
        "year": document.year,
        "journal": document.journal,
        "doi": document.doi,
        "abstract": [sentence.text for sentence in document.abstract],
        "keywords": document.keywords,
        "subject_codes": document.subject_codes,
        "author_highlights": document.author_highlights,
        "sections": [
            {
                "heading": section.heading,
                "kind": section.kind,
                "level": section.level,
                "sentences": [sentence.text for sentence in section.sentences],
            }
            for section in document.sections
        ],
        "references": [reference.text for reference in document.references],
        "warnings": document.warnings,
    }


def _render(record: Record) -> str:
    parts = {
        "Warnings": record["warnings"],
        "Keywords": record["keywords"],
        "Author highlights": record["author_highlights"],
        "Abstract": record["abstract"],
    }
    blocks = [(heading, lines) for heading, lines in parts.items() if lines]
    blocks += [
        (f"{s['heading']} [{s['kind']}]".strip(), s["sentences"]) for s in record["sections"]
    ]
    title = f"{record['title'] or '(no title)'}\n{record['file']} ({record['format']})"
    return "\n\n".join([title, *("\n  ".join([head, *lines]) for head, lines in blocks)]) + "\n"
