import textwrap
from argparse import ArgumentParser
from typing import Any

from papers.commands import Record, SciSummCommand
from papers.document import Document
from papers.errors import InputError
from papers.extract import DEFAULT_SENTENCES, Options
from papers.reading import read_paths
from summarizer.highlights.catalogue import DEFAULT, NAMES
from summarizer.highlights.systems import Summariser, load_system


class Command(SciSummCommand):
    help = "Choose each paper's highlights."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a paper, a ZIP or a folder")
        parser.add_argument(
            "--system",
            default=DEFAULT,
            metavar="NAME",
            help=f"{', '.join(NAMES)}, or the path of a trained model (default: {DEFAULT})",
        )
        parser.add_argument(
            "--sentences", type=int, default=DEFAULT_SENTENCES, metavar="N", help="(default: 4)"
        )
        parser.add_argument(
            "--body-only", action="store_true", help="never choose from the abstract"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON line a paper")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["sentences"] < 1:
            raise InputError("--sentences must be 1 or more.")
        system = load_system(options["system"])
        wanted = Options(options["sentences"], options["body_only"])
        records = (
            _record(label, document, system, wanted)
            for label, document in read_paths(options["files"])
        )
        self.print_records(records, as_json=options["json"], render=_render)


def _record(
    label: str, document: Document | InputError, system: Summariser, options: Options
) -> Record:
    if isinstance(document, InputError):
        return {"file": label, "error": str(document)}
    try:
        extract = system(document, options)
    except InputError as error:
        return {"file": label, "error": str(error)}
    return {
        "file": label,
        "title": document.title,
        "system": extract.system,
        "version": extract.version,
        "sentences": [
            {"text": pick.text, "section": pick.section, "score": pick.score}
            for pick in extract.picks
        ],
        "note": extract.note,
        "warnings": document.warnings,
    }


def _render(record: Record) -> str:
    lines = [record["title"] or "(no title)", f"{record['file']} ({record['system']})"]
    for pick in record["sentences"]:
        text = f"{pick['text']} [{pick['section']}]" if pick["section"] else pick["text"]
        lines.append(textwrap.fill(text, 100, initial_indent="  • ", subsequent_indent="    "))
    lines += [f"  Note: {note}" for note in (record["note"], *record["warnings"]) if note]
    return "\n".join(lines) + "\n\n"
