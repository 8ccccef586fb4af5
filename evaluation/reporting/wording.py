"""How numbers, lists and statistics are written in every form of the report."""

from collections.abc import Mapping, Sequence
from typing import Any

LABELS = {
    "percent_agreement": "Exact agreement",
    "percent_within_one": "Agreement within one point",
    "percent_majority": "Agreement with the majority",
    "alpha_nominal": "Krippendorff’s α, nominal",
    "alpha_ordinal": "Krippendorff’s α, ordinal",
    "alpha_interval": "Krippendorff’s α, interval",
    "fleiss_kappa": "Fleiss’ κ",
    "gwet_ac1": "Gwet’s AC1",
    "gwet_ac2": "Gwet’s AC2",
    "icc_oneway": "ICC, one-way, one rating",
    "icc_oneway_mean": "ICC, one-way, mean rating",
    "icc_1_1": "ICC(1,1), complete summaries",
    "icc_1_k": "ICC(1,k), complete summaries",
    "icc_a_1": "ICC(A,1), two-way agreement",
    "icc_a_k": "ICC(A,k), two-way agreement",
    "icc_c_1": "ICC(C,1), two-way consistency",
    "icc_c_k": "ICC(C,k), two-way consistency",
}
HEADLINE = {
    "percent_agreement": "Exact agreement",
    "alpha_ordinal": "Ordinal α",
    "gwet_ac2": "AC2",
}


def decimal(value: float, *, signed: bool = False) -> str:
    return format(value, "+z.2f" if signed and round(value, 2) else "z.2f").replace("-", "−")


def percent(share: float) -> str:
    return f"{share:z.1%}"


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def span(estimate: Mapping[str, Any], *, as_percent: bool = False) -> str:
    """An estimate's interval, or "" where it has none."""
    if estimate.get("low") is None:
        return ""
    if as_percent:
        return f"{100 * estimate['low']:z.1f} to {100 * estimate['high']:z.1f}"
    return f"{decimal(estimate['low'])} to {decimal(estimate['high'])}"


def count(n: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{n:,} {noun if n == 1 else plural}"


def listed(names: Sequence[str], most: int = 8) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def shortened(text: str, length: int) -> str:
    """Cut in the middle, since names that begin alike often differ at the end."""
    tail = length // 3
    return text if len(text) <= length else f"{text[: length - tail - 1]}…{text[-tail:]}"
