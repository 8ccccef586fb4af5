"""Disciplines from All Science Journal Classification (ASJC) codes."""

from collections.abc import Iterable

from papers.errors import InputError

# A code's first two digits give its subject area.
AREAS = {
    "10": "Multidisciplinary",
    "11": "Agricultural and Biological Sciences",
    "12": "Arts and Humanities",
    "13": "Biochemistry, Genetics and Molecular Biology",
    "14": "Business, Management and Accounting",
    "15": "Chemical Engineering",
    "16": "Chemistry",
    "17": "Computer Science",
    "18": "Decision Sciences",
    "19": "Earth and Planetary Sciences",
    "20": "Economics, Econometrics and Finance",
    "21": "Energy",
    "22": "Engineering",
    "23": "Environmental Science",
    "24": "Immunology and Microbiology",
    "25": "Materials Science",
    "26": "Mathematics",
    "27": "Medicine",
    "28": "Neuroscience",
    "29": "Nursing",
    "30": "Pharmacology, Toxicology and Pharmaceutics",
    "31": "Physics and Astronomy",
    "32": "Psychology",
    "33": "Social Sciences",
    "34": "Veterinary",
    "35": "Dentistry",
    "36": "Health Professions",
}


def is_subject_code(code: str) -> bool:
    return len(code) == 4 and code.isascii() and code.isdigit() and code[:2] in AREAS


def check_subject_codes(codes: Iterable[str]) -> None:
    for code in codes:
        if not is_subject_code(code):
            raise InputError(f"{code} is not an ASJC code. They have four digits, as in 1702.")


def discipline_of(subject_codes: Iterable[str]) -> str:
    """The area of the first valid code, or "" if there is none."""
    return next((AREAS[code[:2]] for code in subject_codes if is_subject_code(code)), "")
