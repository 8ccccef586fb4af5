"""A report in words: its findings, its methods paragraph and its signature."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from evaluation.reporting.dataset import ROUGE_METRICS
from evaluation.reporting.wording import count, decimal, listed, span
from evaluation.stats.power import SIGNIFICANCE
from evaluation.stats.systems import shuffles_for

Json = dict[str, Any]

RELIABLE, TENTATIVE = 0.8, 0.667  # Krippendorff's thresholds for alpha.
_CROWDED = 0.6
_FEW_PAPERS = 12
_TELLING_RATER = 0.1
_SYSTEMS_TOLD_ONE_BY_ONE = 2


def _finding(topic: str, lead: str, text: str) -> dict[str, str]:
    return {"topic": topic, "lead": lead, "text": text.strip()}


def findings(report: Json) -> list[dict[str, str]]:
    return [*_cautions(report), *_agreement(report), *_systems(report), *_rouge(report)]


def verdict(figures: Json) -> str:
    """A word for a dimension's ordinal alpha."""
    alpha = figures["alpha_ordinal"]["value"]
    if alpha is None:
        return "undefined"
    return "reliable" if alpha >= RELIABLE else "tentative" if alpha >= TENTATIVE else "low"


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
        yield _finding(
            "caution",
            f"Only {count(papers, 'paper')}.",
            f"The intervals are rough: their coverage is checked from {_FEW_PAPERS} papers up.",
        )


def _reasons(entries: list[Json]) -> str:
    return listed([f"{e['rater']} ({e['reason'].rstrip('.')})" for e in entries]) + "."


def _agreement(report: Json) -> Iterator[dict[str, str]]:
    groups: dict[str, dict[str, Json]] = defaultdict(dict)
    for name, figures in report["dimensions"].items():
        groups["skewed" if _is_skewed(figures) else verdict(figures)][name] = figures
    for word, meaning in (
        ("reliable", "That meets Krippendorff’s bar of 0.80 for firm conclusions."),
        ("tentative", "That supports tentative conclusions only; firm ones need 0.80."),
        ("low", "That is below 0.667, so a single rating says little about a summary."),
    ):
        if group := groups[word]:
            alphas = listed([decimal(f["alpha_ordinal"]["value"]) for f in group.values()], 50)
            text = f"Ordinal α is {alphas}. {meaning} {_qualification(word, group)}"
            yield _finding("agreement", f"Agreement is {word} on {listed([*group], 50)}.", text)
    if groups["skewed"]:
        yield _skew(groups["skewed"], report["settings"]["scale"]["low"])
    reasons = defaultdict(list)
    for name, figures in groups["undefined"].items():
        reasons[figures["alpha_ordinal"]["reason"]].append(name)
    for reason, names in reasons.items():
        yield _finding("agreement", f"Alpha is undefined on {listed(names)}.", reason)
    yield from _telling_raters(report)


def _qualification(word: str, group: dict[str, Json]) -> str:
    if word == "low":
        means = [figures["icc_oneway_mean"]["value"] for figures in group.values()]
        if None in means:
            return ""
        values = listed([decimal(mean) for mean in means], 50)
        return f"The mean of a summary’s ratings has a reliability (ICC) of {values}."
    bar = RELIABLE if word == "reliable" else TENTATIVE
    unsure = [n for n, f in group.items() if (f["alpha_ordinal"]["low"] or 0) < bar]
    where = f" on {listed(unsure)}" if len(group) > 1 else ""
    return f"The interval{where} leaves room for a lower verdict." if unsure else ""


def _is_skewed(figures: Json) -> bool:
    """Whether raters mostly agree, and alpha is low because one score crowds out the others."""
    counts = figures["distribution"]
    return (
        verdict(figures) == "low"
        and max(counts) >= _CROWDED * sum(counts)
        and figures["gwet_ac2"]["value"] >= RELIABLE
    )


def _skew(group: dict[str, Json], lowest_score: int) -> dict[str, str]:
    facts = []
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
        "both: the high figures alone do not show that raters can tell summaries apart.",
    )


def _telling_raters(report: Json) -> Iterator[dict[str, str]]:
    rises = defaultdict(list)
    for name, figures in report["dimensions"].items():
        alpha = figures["alpha_ordinal"]["value"]
        without = {r: e["alpha_without"]["value"] for r, e in figures["by_rater"].items()}
        known = {rater: value for rater, value in without.items() if value is not None}
        if alpha is not None and known:
            rater = max(known, key=lambda rater: known[rater])
            if known[rater] - alpha >= _TELLING_RATER:
                rises[rater].append(f"from {decimal(alpha)} to {decimal(known[rater])} on {name}")
    for rater, changes in rises.items():
        yield _finding(
            "agreement",
            f"{rater} differs most from the other raters.",
            f"Without {rater}, α rises {listed(changes)}. That alone is no ground for exclusion: "
            "dropping whoever disagrees always inflates agreement.",
        )


def _systems(report: Json) -> Iterator[dict[str, str]]:
    baseline = report["settings"]["baseline"]
    others = [system for system in report["systems"] if system != baseline]
    tested = {name: f for name, f in report["dimensions"].items() if f["comparisons"]}
    if len(report["systems"]) > 2:
        for name, figures in tested.items():
            yield _leader(name, figures)
    elif baseline is None and len(others) == 2:
        yield from _head_to_head(tested, *others)
    if baseline and len(others) <= _SYSTEMS_TOLD_ONE_BY_ONE:
        for system in others:
            yield from _head_to_head(tested, system, baseline)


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


def _leader(name: str, figures: Json) -> dict[str, str]:
    best, *close = leaders(figures)
    others, mean = len(figures["by_system"]) - 1, figures["by_system"][best]["mean"]["value"]
    if len(close) == others:
        text = f"{best} has the highest mean ({decimal(mean)}), which may be chance."
        return _finding("systems", f"On {name}, no system is significantly ahead.", text)
    if not close:
        text = "It is significantly ahead of every other system."
    else:
        text = f"It is significantly ahead of {others - len(close)} of the {others} others, "
        text += f"but not of {listed(close)}."
    return _finding("systems", f"On {name}, {best} scores highest ({decimal(mean)}).", text)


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


def _head_to_head(tested: Json, system: str, other: str) -> Iterator[dict[str, str]]:
    outcomes: dict[str, dict[str, str]] = defaultdict(dict)
    for name, figures in tested.items():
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
            yield _finding("systems", f"{lead} on {listed([*gaps], 50)}.", text)


def _rouge(report: Json) -> Iterator[dict[str, str]]:
    for metric in reversed(ROUGE_METRICS):
        values = [
            f"{decimal(found['value'])} on {name}"
            for name, figures in report["dimensions"].items()
            if (found := figures["rouge"].get(metric, {}).get("summary_spearman"))
            and found["value"] is not None
        ]
        if values:
            lead = f"How far {ROUGE_METRICS[metric]} follows the raters."
            yield _finding("systems", lead, f"By summary, Spearman’s ρ is {listed(values)}.")
            return


def methods(report: Json) -> str:
    counts, settings, dimensions = report["counts"], report["settings"], report["dimensions"]
    systems = len(report["systems"])
    sentences = [
        f"We collected {count(counts['ratings'], 'rating')} from "
        f"{count(counts['raters'], 'rater')}, on a scale from {settings['scale']['low']} to "
        f"{settings['scale']['high']}, of {count(counts['items'], 'summary')} of "
        f"{count(counts['papers'], 'paper')}"
        + (f" by {systems} systems" if systems > 1 else "")
        + (f", for {listed([*dimensions], 50)}." if dimensions else "."),
    ]
    if excluded := report["flags"]["excluded"]:
        sentences.append(
            f"We excluded a further {count(sum(e['ratings'] for e in excluded), 'rating')} from "
            f"{count(len(excluded), 'rater')}, and report the figures with them too."
        )
    sentences += [
        "We measure agreement as the share of equal pairs of ratings within a summary, averaged "
        "over summaries; as Krippendorff’s α with the ordinal metric; and as Gwet’s AC2 with "
        "ordinal weights. Missing ratings are not imputed.",
        "Each 95% interval is the union of a BCa bootstrap interval, expanded for small samples "
        f"({settings['resamples']:,} resamples of papers, seed {settings['seed']}), and a Wilson "
        "interval at the effective sample size given by a jackknife over papers. The intervals "
        "treat the raters as fixed.",
    ]
    if pairs := max((len(figures["comparisons"]) for figures in dimensions.values()), default=0):
        exact = 2 ** counts["papers"] <= shuffles_for(pairs)
        sentences.append(
            "A system’s score is the mean over its summaries of their mean rating. We compare "
            "systems on the papers that they share, with a two-sided paired randomisation test ("
            + ("all permutations" if exact else f"up to {shuffles_for(pairs):,} shuffles")
            + ")"
            + (" and Holm’s correction over all pairs within a dimension." if pairs > 1 else ".")
        )
    if any(figures["rouge"] for figures in dimensions.values()):
        sentences.append("Correlations with ROUGE leave the author highlights themselves out.")
    return " ".join([*sentences, f"We used SciSumm {settings['version']}."])


def signature(report: Json) -> str:
    settings, scale = report["settings"], report["settings"]["scale"]
    parts = {
        "scisumm": settings["version"],
        "scale": f"{scale['low']}-{scale['high']}",
        "interval": "95,papers,bca+wilson",
        "resamples": settings["resamples"],
        "seed": settings["seed"],
        "test": "randomisation,holm",
        "baseline": settings["baseline"] or "none",
        "excluded": ",".join(entry["rater"] for entry in report["flags"]["excluded"]) or "none",
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())
