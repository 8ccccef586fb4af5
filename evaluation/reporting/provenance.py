"""How a report was made: its methods paragraph and its signature."""

from evaluation.reporting.prose import Json
from evaluation.reporting.wording import count, listed
from evaluation.stats.systems import shuffles_for


def methods(report: Json) -> str:
    counts, settings, dimensions = report["counts"], report["settings"], report["dimensions"]
    systems = len(report["systems"])
    sentences = [
        f"We analysed {count(counts['ratings'], 'score')} from "
        f"{count(counts['raters'], 'rater')}, on a scale from {settings['scale']['low']} to "
        f"{settings['scale']['high']}, of {count(counts['items'], 'summary')} of "
        f"{count(counts['papers'], 'paper')}"
        + (f" by {systems} systems" if systems > 1 else "")
        + (f", for {listed([*dimensions], 50)}." if dimensions else "."),
    ]
    if excluded := report["flags"]["excluded"]:
        sentences.append(
            f"We excluded a further {count(sum(e['ratings'] for e in excluded), 'score')} from "
            f"{count(len(excluded), 'rater')}, and report the figures with them too."
        )
    if unblinded := report["flags"]["unblinded"]:
        sentences.append(f"For {count(len(unblinded), 'rater')}, we cannot be sure of blindness.")
    sentences += [
        f"The system {entry['system']} was trained on {len(entry['items'])} of the papers."
        for entry in report["flags"]["trained_on"]
    ]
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
