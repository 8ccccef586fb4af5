"""What a report shows, in plain words."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from evaluation.reporting.dataset import ROUGE_METRICS
from evaluation.reporting.wording import count, decimal, listed, span
from evaluation.stats.power import SIGNIFICANCE, fewest_papers

Json = dict[str, Any]

RELIABLE, TENTATIVE = 0.8, 0.667  # Krippendorff's thresholds for alpha.
_CROWDED = 0.6
_FEW_PAPERS = 12
_FEW_PAPERS_IF_SKEWED = 50
_FEW_EXCEPTIONS = " With few papers, the intervals of α and the ICC may also be too narrow."
_TELLING_RATER = 0.1
_SYSTEMS_TOLD_ONE_BY_ONE = 2


def _finding(topic: str, lead: str, text: str) -> dict[str, str]:
    return {"topic": topic, "lead": lead, "text": text.strip()}


def findings(report: Json) -> list[dict[str, str]]:
    return [*_cautions(report), *_agreement(report), *_systems(report), *_rouge(report)]


def verdict(figures: Json) -> str:
    """A word for a dimension's ordinal alpha."""
    return _band(figures["alpha_ordinal"]["value"])


def _band(alpha: float | None) -> str:
    if alpha is None:
        return "undefined"
    return "reliable" if alpha >= RELIABLE else "tentative" if alpha >= TENTATIVE else "low"


def _beside_its_bar(alpha: float) -> str:
    """With a third decimal, rounded down, where two would put it in a higher band."""
    if _band(round(alpha, 2)) == _band(alpha):
        return decimal(alpha)
    return f"{math.floor(alpha * 1000) / 1000:.3f}"


def _cautions(report: Json) -> Iterator[dict[str, str]]:
    flags = report["flags"]
    if excluded := flags["excluded"]:
        yield _finding(
            "caution",
            f"{count(len(excluded), 'rater')} excluded.",
            f"{_reasons(excluded)} The figures leave them out; “Excluded raters” gives both.",
        )
    if unblinded := flags["unblinded"]:
        lead = f"{count(len(unblinded), 'rater')} may not have been blind."
        yield _finding("caution", lead, _reasons(unblinded))
    for entry in flags["trained_on"]:
        yield _finding(
            "caution",
            f"{entry['system']} was trained on {len(entry['items'])} of the rated papers.",
            "Its scores may be higher than on papers that it has not seen.",
        )
    if 0 < (papers := report["counts"]["papers"]) < _FEW_PAPERS:
        text = f"The intervals are rough: their coverage is checked from {_FEW_PAPERS} papers up."
        pairs = min(len(figures["comparisons"]) for figures in report["dimensions"].values())
        if pairs and papers < (fewest := fewest_papers(pairs)):
            text += f" No gap between systems can be significant with fewer than {fewest}."
        yield _finding("caution", f"Only {count(papers, 'paper')}.", text)


def _reasons(entries: list[Json]) -> str:
    return listed([f"{e['rater']} ({e['reason'].rstrip('.')})" for e in entries]) + "."


def _agreement(report: Json) -> Iterator[dict[str, str]]:
    groups: dict[str, dict[str, Json]] = defaultdict(dict)
    for name, figures in report["dimensions"].items():
        groups["skewed" if _is_skewed(figures) else verdict(figures)][name] = figures
    for word, meaning in (
        ("reliable", "That meets Krippendorff’s bar of 0.80 for firm conclusions."),
        ("tentative", "That supports tentative conclusions only; firm ones need 0.80."),
        ("low", "That is below 0.667, too low to rely on single ratings."),
    ):
        if group := groups[word]:
            alphas = [_beside_its_bar(f["alpha_ordinal"]["value"]) for f in group.values()]
            text = f"Ordinal α is {listed(alphas, 50)}. {meaning} {_qualification(word, group)}"
            yield _finding("agreement", f"Agreement is {word} on {_which(group, report)}.", text)
    if groups["skewed"]:
        yield _skew(groups["skewed"], report)
    reasons = defaultdict(list)
    for name, figures in groups["undefined"].items():
        reasons[figures["alpha_ordinal"]["reason"]].append(name)
    for reason, names in reasons.items():
        yield _finding("agreement", f"Alpha is undefined on {listed(names)}.", reason)
    yield from _telling_raters(report)


def _which(names: Collection[str], report: Json, every: str = "every") -> str:
    everything = len(names) == len(report["dimensions"]) > 1
    return f"{every} dimension" if everything else listed([*names], 50)


def _qualification(word: str, group: dict[str, Json]) -> str:
    sentences = []
    means = [figures["icc_oneway_mean"]["value"] for figures in group.values()]
    if word == "low" and None not in means:
        values = listed([decimal(mean) for mean in means], 50)
        sentences.append(f"The mean of a summary’s ratings has a reliability (ICC) of {values}.")
    alphas = {name: figures["alpha_ordinal"] for name, figures in group.items()}
    if unsure := [n for n, a in alphas.items() if _band(a["low"]) != _band(a["high"])]:
        where = f" on {listed(unsure)}" if len(unsure) < len(group) else ""
        sentences.append(f"The interval{where} leaves room for another verdict.")
    return " ".join(sentences)


def _is_skewed(figures: Json) -> bool:
    """Whether raters mostly agree, and alpha is low because one score crowds out the others."""
    counts = figures["distribution"]
    return (
        verdict(figures) == "low"
        and max(counts) >= _CROWDED * sum(counts)
        and figures["gwet_ac2"]["value"] >= RELIABLE
    )


def _skew(group: dict[str, Json], report: Json) -> dict[str, str]:
    lowest_score, facts = report["settings"]["scale"]["low"], []
    for name, figures in group.items():
        counts = figures["distribution"]
        facts.append(
            f"On {name}, {max(counts) / sum(counts):.0%} of the ratings are "
            f"{lowest_score + counts.index(max(counts))}: exact agreement is "
            f"{figures['percent_agreement']['value']:.0%} and AC2 "
            f"{decimal(figures['gwet_ac2']['value'])}, but α is "
            f"{decimal(figures['alpha_ordinal']['value'])}."
        )
    return _finding(
        "agreement",
        f"Skewed scores give high agreement and low α on {listed([*group])}.",
        f"{' '.join(facts)} When nearly everything gets one score, raters would mostly agree by "
        "chance, and α credits only their agreement on which summaries are the exceptions. Report "
        "both: the high figures alone do not show that raters can tell summaries apart."
        + _FEW_EXCEPTIONS
        * (report["counts"]["papers"] < _FEW_PAPERS_IF_SKEWED),
    )


def _telling_raters(report: Json) -> Iterator[dict[str, str]]:
    """Raters without whom alpha would rise far, and out of its interval."""
    rises = defaultdict(list)
    for name, figures in report["dimensions"].items():
        alpha = figures["alpha_ordinal"]
        without = {r: e["alpha_without"]["value"] for r, e in figures["by_rater"].items()}
        known = {rater: value for rater, value in without.items() if value is not None}
        if alpha.get("high") is not None and known:
            rater = max(known, key=lambda rater: known[rater])
            if known[rater] > max(alpha["value"] + _TELLING_RATER, alpha["high"]):
                change = f"from {decimal(alpha['value'])} to {decimal(known[rater])} on {name}"
                rises[rater].append(change)
    if rises:
        facts = " ".join(f"Without {r}, α rises {listed(changes)}." for r, changes in rises.items())
        yield _finding(
            "agreement",
            f"{listed([*rises])} differ{'s' * (len(rises) == 1)} most from the other raters.",
            f"{facts} That alone is no ground for exclusion: dropping whoever disagrees always "
            "inflates agreement.",
        )


def _systems(report: Json) -> Iterator[dict[str, str]]:
    baseline = report["settings"]["baseline"]
    others = [system for system in report["systems"] if system != baseline]
    if len(report["systems"]) > 2:
        yield from _rankings(report)
    elif baseline is None and len(others) == 2:
        yield from _head_to_head(report, *others)
    if baseline and len(others) <= _SYSTEMS_TOLD_ONE_BY_ONE:
        for system in others:
            yield from _head_to_head(report, system, baseline)


def leaders(figures: Json) -> list[str]:
    """The highest system on a dimension, then those that are not significantly below it."""
    means = {system: part["mean"]["value"] for system, part in figures["by_system"].items()}
    best, *rest = sorted(means, key=lambda system: -means[system])
    beaten = {
        other
        for other in rest
        if (found := _against(figures, best, other)) and found[1] and found[0]["value"] > 0
    }
    return [best, *(system for system in rest if system not in beaten)]


def _rankings(report: Json) -> Iterator[dict[str, str]]:
    undecided = {}
    for name, figures in report["dimensions"].items():
        if not figures["comparisons"]:
            continue
        best, *close = leaders(figures)
        others = len(figures["by_system"]) - 1
        mean = decimal(figures["by_system"][best]["mean"]["value"])
        if all(pair["p_holm"] > SIGNIFICANCE for pair in figures["comparisons"]):
            undecided[name] = f"{best} on {name} ({mean})"
            continue
        beaten = f"{others - len(close)} of the {others} others, but not of {listed(close)}"
        text = f"It is significantly ahead of {beaten if close else 'every other system'}."
        if len(close) == others:
            text = "It is not significantly ahead of any other system, though some of them differ."
        yield _finding("systems", f"On {name}, {best} scores highest ({mean}).", text)
    if undecided:
        yield _finding(
            "systems",
            f"No system is significantly ahead on {_which(undecided, report, 'any')}.",
            f"The highest mean may be chance: {listed([*undecided.values()], 50)}.",
        )


def _against(figures: Json, system: str, other: str) -> tuple[Json, bool] | None:
    """`system` less `other`, and whether that is significant."""
    for pair in figures["comparisons"]:
        if {pair["first"], pair["second"]} == {system, other}:
            gap = pair["difference"]
            if pair["first"] != system:
                ends = {} if gap["low"] is None else {"low": -gap["high"], "high": -gap["low"]}
                gap = {"value": -gap["value"], **ends}
            return gap, pair["p_holm"] <= SIGNIFICANCE
    return None


def _head_to_head(report: Json, system: str, other: str) -> Iterator[dict[str, str]]:
    outcomes: dict[str, dict[str, str]] = defaultdict(dict)
    for name, figures in report["dimensions"].items():
        if found := _against(figures, system, other):
            gap, significant = found
            outcome = ("above" if gap["value"] > 0 else "below") if significant else "open"
            interval = f" ({span(gap)})" if span(gap) else ""
            outcomes[outcome][name] = f"{decimal(gap['value'], signed=True)}{interval} on {name}"
    for outcome in ("above", "below", "open"):
        if gaps := outcomes[outcome]:
            text = f"The difference is {listed([*gaps.values()], 50)}."
            if outcome == "open":
                lead = f"{system} and {other} are not significantly different"
                text += " That does not make them equally good: the truth may lie at either end."
            else:
                lead = f"{system} scores significantly {outcome} {other}"
            where = _which(gaps, report, "any" if outcome == "open" else "every")
            yield _finding("systems", f"{lead} on {where}.", text)


def _rouge(report: Json) -> Iterator[dict[str, str]]:
    for metric in reversed(ROUGE_METRICS):
        found = {
            name: rho
            for name, figures in report["dimensions"].items()
            if (rho := figures["rouge"].get(metric, {}).get("summary_spearman"))
            and rho["value"] is not None
        }
        if found:
            rising = [name for name, rho in found.items() if (rho["low"] or 0) > 0]
            link = f"rises with the ratings on {_which(rising, report)}"
            link = link if rising else "is not shown to follow the ratings"
            values = listed([f"{decimal(r['value'])} on {name}" for name, r in found.items()], 50)
            yield _finding(
                "systems",
                f"{ROUGE_METRICS[metric]} {link}.",
                f"By summary, Spearman’s ρ is {values}.",
            )
            return
