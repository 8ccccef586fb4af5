"""A report's sections, in reading order."""

from collections.abc import Iterator

from evaluation.reporting.building import Report
from evaluation.reporting.layout import agreement, systems
from evaluation.reporting.layout.blocks import Block, Paragraph, Section
from evaluation.reporting.wording import count


def overview(report: Report) -> str:
    counts, scale = report["counts"], report["settings"]["scale"]
    return (
        f"{count(counts['ratings'], 'score')} from {scale['low']} to {scale['high']} · "
        f"{count(counts['raters'], 'rater')} · {count(counts['items'], 'summary')} · "
        f"{count(counts['papers'], 'paper')} · {count(len(report['systems']), 'system')}"
    )


def sections(report: Report) -> list[Section]:
    parts = [
        ("findings", "What the ratings show", _findings(report)),
        ("systems", "Systems", systems.systems(report)),
        ("planning", "Papers needed", systems.planning(report)),
        ("rouge", "ROUGE", systems.rouge(report)),
        ("agreement", "Agreement in detail", agreement.agreement(report)),
        ("raters", "Raters", agreement.raters(report)),
        (
            "excluded",
            "Excluded raters",
            [*agreement.exclusions(report), *systems.with_excluded(report)],
        ),
        ("disputed", "Most disputed summaries", agreement.disputes(report)),
        ("methods", "Methods", _methods(report)),
    ]
    return [Section(slug, title, shown) for slug, title, blocks in parts if (shown := [*blocks])]


def _findings(report: Report) -> Iterator[Block]:
    def about(topic: str, style: str = "") -> list[Paragraph]:
        chosen = [finding for finding in report["findings"] if finding["topic"] == topic]
        return [Paragraph(finding["text"], finding["lead"], style) for finding in chosen]

    yield from about("caution", "caution")
    yield from about("agreement")
    yield agreement.headline_table(report)
    yield from about("systems")
    if report["notes"]:
        yield Paragraph(" ".join(report["notes"]), "Notes.", "aside")


def _methods(report: Report) -> list[Block]:
    return [Paragraph(report["methods"]), Paragraph(report["signature"], style="code")]
