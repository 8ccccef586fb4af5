"""A LaTeX document of the report's tables. It compiles with pdflatex, whatever the names hold."""

import re
import unicodedata
from collections.abc import Iterator

from evaluation.reporting.building import Report
from evaluation.reporting.layout.blocks import Cell, Table
from evaluation.reporting.layout.outline import sections
from evaluation.reporting.wording import shortened

_PREAMBLE = r"""% Each table stands alone: copy it into a paper that loads booktabs and graphicx.
% In a two-column paper it spans both columns; for one column, change table* to table.
% The file is plain ASCII. A character that pdflatex has no glyph for is written as [U+XXXX].
\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,graphicx}
\begin{document}
\raggedright
"""
_ROWS_A_PAGE, _COLUMNS_A_PAGE, _LONGEST_CELL = 36, 10, 60
_MATHS = (
    "αalpha βbeta γgamma δdelta εepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu µmu νnu ξxi "
    "πpi ρrho ςvarsigma σsigma τtau υupsilon φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda "
    "ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega ×times ±pm ≤leq ≥geq →to ·cdot"
)
_COMMANDS = (
    "ßss æae ÆAE øo ØO łl ŁL œoe ŒOE đdj ĐDJ ðdh ÐDH þth ÞTH ıi …ldots \\textbackslash <textless "
    '>textgreater ~textasciitilde ^textasciicircum |textbar "textquotedbl `textasciigrave'
)
_SYMBOLS = {
    **{c: "\\" + c for c in "&%$#_{}"},
    # Braced, so that none at the start of a row is taken for an argument of \\ or of a rule.
    **{c: "{" + c + "}" for c in "[]*"},
    **{entry[0]: f"$\\{entry[1:]}$" for entry in _MATHS.split()},
    **{entry[0]: f"\\{entry[1:]}{{}}" for entry in _COMMANDS.split()},
    **{"−": "$-$", "–": "--", "—": "---", "‘": "{}`", "’": "'", "“": "{}``", "”": "''", "ο": "o"},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
        "`'^~=u.\"rHvdck",
        strict=True,
    )
)


def escape(text: str) -> str:
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(map(_character, composed))


def _character(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if " " <= letter <= "~" and (letter.isalpha() or letter == character):
        for accent in accents:
            letter = f"\\{_ACCENTS[accent]}{{{letter}}}" if accent in _ACCENTS else letter
        return letter
    return f"{{[}}U+{ord(character):04X}{{]}}"


def report_latex(report: Report) -> bytes:
    parts = [
        _PREAMBLE + rf"\section*{{{escape(report['title'][:200])}}}",
        escape(" ".join([report["methods"], *report["notes"]])),
        rf"\medskip{{\footnotesize\ttfamily {escape(report['signature'].replace('|', ' | '))}}}",
    ]
    for section in sections(report):
        for block in section.blocks:
            if isinstance(block, Table) and block.rows:
                # LaTeX holds only so many tables that wait for a place.
                parts += [page + "\n\\clearpage" * block.folded for page in _pages(block)]
    return "\n\n".join([*parts, "\\end{document}\n"]).encode("ascii")


def table_latex(table: Table) -> str:
    return "\n\n".join(_pages(table))


def _pages(table: Table) -> Iterator[str]:
    labels = table.numeric.index(True) if any(table.numeric) else 1
    label = "-".join(re.findall("[a-z]+", table.caption.lower()))
    caption = rf"\caption{{{escape(f'{table.caption}. {table.notes}')}}}\label{{tab:{label}}}"
    for left in range(labels, len(table.headings), _COLUMNS_A_PAGE):
        columns = [*range(labels), *range(len(table.headings))[left : left + _COLUMNS_A_PAGE]]
        for top in range(0, len(table.shown_rows), _ROWS_A_PAGE):
            yield _page(table, caption, columns, top)
            caption = rf"\caption{{{escape(table.caption)}, continued.}}"


def _page(table: Table, caption: str, columns: list[int], top: int) -> str:
    lines, previous = [], None
    for row in table.shown_rows[top : top + _ROWS_A_PAGE]:
        cells = [_cell(row[at], table) for at in columns]
        lines.append(" & ".join(["" if row[0] == previous else cells[0], *cells[1:]]) + r" \\")
        previous = row[0]
    return "\n".join(
        [
            r"\begin{table*}[!htbp]",
            r"\centering\small",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{''.join('lr'[table.numeric[at]] for at in columns)}}}",
            r"\toprule",
            " & ".join(_cell(table.headings[at], table) for at in columns) + r" \\",
            r"\midrule",
            *lines,
            r"\bottomrule",
            r"\end{tabular}}",
            caption,
            r"\end{table*}",
        ]
    )


def _cell(cell: Cell, table: Table) -> str:
    if isinstance(cell, str):
        return escape(shortened(cell, _LONGEST_CELL))
    text = rf"\textbf{{{escape(cell.text)}}}" if cell.strong else escape(cell.text)
    if cell.footnote:
        text += rf"\textsuperscript{{{table.marks[cell.footnote]}}}"
    if cell.interval:
        text += rf" {{\scriptsize[{escape(cell.interval.replace(' to ', ', '))}]}}"
    return text
