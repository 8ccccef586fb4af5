"""The columns of a table of ratings, which the reader expects and the exports write."""

from evaluation.reporting.dataset import ROUGE_METRICS
from papers.tables import Column, heading_key


def _optional(name: str, aliases: str = "") -> Column:
    return Column(name, aliases.split(), required=False)


_ITEM = (
    "paper item_id paper_id document doc document_id doc_id article article_id unit unit_id "
    "summary_id id"
)
COLUMNS = (
    Column("item", _ITEM.split()),
    _optional("system", "model system_id system_name model_id model_name"),
    _optional(
        "rater", "annotator rater_id annotator_id worker worker_id judge coder participant user"
    ),
    _optional("dimension", "criterion aspect question"),
    _optional("score", "rating value label"),
    _optional("comment", "comments note notes"),
    _optional("discipline", "field domain subject_area"),
    _optional("title"),
    _optional("summary", "output"),
    _optional("reference", "author_highlights"),
    _optional("baseline"),
    _optional("excluded"),
    _optional("unblinded"),
    _optional("trained_on"),
    _optional("scale_min"),
    _optional("scale_max"),
    *map(_optional, ROUGE_METRICS),
)

_BOOKKEEPING = "index row no number order time seconds duration timestamp date mean average total"
_RESERVED = {
    heading_key(name) for column in COLUMNS for name in (column.name, *column.aliases)
} | set(_BOOKKEEPING.split())
_MARK = "score: "


def wide_heading(dimension: str) -> str:
    """A dimension's heading in a wide table, marked where it could be taken for something else."""
    return dimension if name_in_heading(dimension) == dimension else _MARK + dimension


def name_in_heading(heading: str) -> str | None:
    """The dimension or rater whose scores a wide table's column holds; None for other columns."""
    if heading.startswith(_MARK):
        return heading.removeprefix(_MARK)
    key = heading_key(heading)
    return None if key in _RESERVED or key.startswith("unnamed") else heading
