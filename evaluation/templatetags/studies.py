from collections.abc import Mapping

from django import template

from evaluation.design.rubric import Rubric

register = template.Library()


@register.filter
def in_order(scores: Mapping[str, int], rubric: Rubric) -> str:
    """An answer as it is typed: "3 4 4 2"."""
    return " ".join(str(scores[name]) for name in rubric.names if name in scores)
