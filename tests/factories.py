"""Objects for tests of the site."""

import hashlib
import itertools
from dataclasses import dataclass, replace

from django.core.files.base import ContentFile

from papers.document import Document, Section, SectionKind, Sentence
from papers.models import Paper
from papers.services.content import store_document
from scisumm_site.accounts.models import User

PASSWORD = "correct horse battery"
_serial = itertools.count(1)

ABSTRACT = [
    "Street trees cool the pavement beneath them on summer afternoons.",
    "We measured surface temperature under forty lime trees in one city.",
    "Shaded pavement was eleven degrees cooler than pavement in the sun.",
]
BODY = {
    ("Introduction", SectionKind.INTRODUCTION): [
        "Cities are warmer than the countryside around them.",
        "Planners often propose trees as a cheap remedy for urban heat.",
        "Few studies have measured the effect of single trees on pavement.",
    ],
    ("Methods", SectionKind.METHODS): [
        "We chose forty lime trees of similar age along six streets.",
        "An infrared thermometer recorded the pavement every hour for ten days.",
    ],
    ("Results", SectionKind.RESULTS): [
        "Pavement in full shade was eleven degrees cooler at three in the afternoon.",
        "Trees with denser crowns gave significantly more cooling.",
        "The cooling effect disappeared within two hours of sunset.",
    ],
    ("Conclusion", SectionKind.CONCLUSION): [
        "Crown density matters more than tree height for cooling streets.",
        "Planners should favour dense crowns where people walk at midday.",
    ],
}
HIGHLIGHTS = (
    "Lime tree shade cooled pavement by eleven degrees.",
    "Denser crowns cooled more than taller trees.",
    "No cooling remained two hours after sunset.",
)


@dataclass
class Cast:
    """Researchers but for `annotator` and `admin`. Tests share papers with `colleague`."""

    owner: User
    colleague: User
    outsider: User
    annotator: User
    admin: User


def make_user(username, **roles):
    return User.objects.create_user(username, password=PASSWORD, **roles)


def make_cast():
    return Cast(
        *(make_user(name, is_researcher=True) for name in ("owner", "colleague", "outsider")),
        annotator=make_user("annotator", is_annotator=True),
        admin=make_user("admin", is_admin=True),
    )


def make_document(**changes):
    """A short invented paper whose sentence ids run from 1 to 13."""
    ids = itertools.count(1)

    def sentences(texts, paragraph):
        return tuple(Sentence(next(ids), text, text, paragraph) for text in texts)

    document = Document(
        title="Street trees and pavement temperature",
        abstract=sentences(ABSTRACT, 0),
        sections=tuple(
            Section(heading, kind, sentences(texts, paragraph))
            for paragraph, ((heading, kind), texts) in enumerate(BODY.items(), 1)
        ),
        keywords=("urban heat", "shade"),
        author_highlights=HIGHLIGHTS,
    )
    return replace(document, **changes)


def make_paper(owner, document=None, **changes):
    """A paper that has been read. `changes` go to its Document."""
    content = f"paper {next(_serial)}".encode()
    paper = Paper.objects.create(
        owner=owner,
        original=ContentFile(content, name="paper.txt"),
        file_name="paper.txt",
        sha256=hashlib.sha256(content).hexdigest(),
    )
    store_document(paper, replace(document or make_document(), **changes))
    return paper


def paper_as_text(title="Street trees and pavement temperature"):
    """The same paper as a plain-text file's bytes."""
    parts = [title, "Highlights", "\n".join(f"• {line}" for line in HIGHLIGHTS)]
    parts += ["Abstract", " ".join(ABSTRACT)]
    for (heading, _), sentences in BODY.items():
        parts += [heading, " ".join(sentences)]
    return "\n\n".join(parts).encode()
