"""The section and length analyses, drawn."""

from collections import Counter
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from papers.document import SectionKind
from summarizer.experiments.running import Sample

_SECTIONS = [kind.value.replace("_", " ").capitalize() for kind in SectionKind]
_COLOURS = ["#999999", "#0072b2", "#e69f00", "#009e73"]  # Told apart by colour-blind readers.


def section_shares(sample: Sample) -> dict[str, float]:
    counts = Counter(sample.sections)
    shares = (100 * counts[kind.value] / counts.total() for kind in SectionKind)
    return dict(zip(_SECTIONS, shares, strict=True))


def plot_sections(samples: dict[str, Sample], path: Path) -> None:
    shown = {name: section_shares(sample) for name, sample in samples.items() if sample.sections}
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    axes, places, width = figure.subplots(), np.arange(len(_SECTIONS)), 0.8 / len(shown)
    for number, (name, shares) in enumerate(shown.items()):
        heights = list(shares.values())
        axes.bar(places + number * width, heights, width, label=name, color=_COLOURS[number])
    axes.set_xticks(places + 0.4 - width / 2, _SECTIONS)
    axes.set_ylabel("% of sentences")
    figure.legend(frameon=False, loc="outside upper center", ncols=len(shown))
    _save(figure, path)


def plot_lengths(samples: dict[str, Sample], path: Path) -> None:
    figure = Figure(figsize=(8, 2.6), layout="constrained")
    axes = figure.subplots()
    axes.boxplot(
        [sample.lengths for sample in samples.values()],
        tick_labels=list(samples),
        orientation="horizontal",
        whis=(5, 95),
        showfliers=False,
    )
    axes.invert_yaxis()
    axes.set_xlabel("Words in a sentence: median, quartiles, and 5th to 95th percentile")
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    figure.axes[0].spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "scisumm"}):
        figure.savefig(path, metadata={"Date": None})
