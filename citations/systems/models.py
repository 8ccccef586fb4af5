"""Opens the trained files."""

from functools import cache, cached_property
from pathlib import Path

from citations.systems.files import SHIPPED, configured_folder, find, version_of
from citations.systems.lexicon import Synsets, Terms
from citations.systems.linear import TermModel
from citations.systems.storage import Stored
from papers.errors import InputError
from papers.nlp.vectors import WordVectors, load_vectors

_MOST_VECTORS = 200_000
"""Of a user's file, which lists the commonest words first. Google News has three million."""


class Models:
    """The files in `folder`, and the shipped ones for any that it lacks.

    `general_vectors` and `acl_vectors` name word2vec or GloVe files to use in place of ours.
    """

    def __init__(
        self,
        folder: Path = SHIPPED,
        *,
        general_vectors: Path | None = None,
        acl_vectors: Path | None = None,
    ) -> None:
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder of citation models.")
        self._folder = folder
        self.own_vectors = {
            name: path
            for name, path in (
                ("general", general_vectors),
                ("acl-100", acl_vectors),
                ("acl-300", acl_vectors),
            )
            if path
        }
        self._vectors = {
            path: load_vectors(path, limit=_MOST_VECTORS) for path in {*self.own_vectors.values()}
        }
        self._stored: dict[str, Stored] = {}

    def stored(self, name: str) -> Stored:
        if name not in self._stored:
            self._stored[name] = Stored.read(find(self._folder, f"{name}.model"))
        return self._stored[name]

    def vectors(self, name: str) -> WordVectors:
        path = self.own_vectors.get(name) or find(self._folder, f"{name}.vectors")
        if path not in self._vectors:
            self._vectors[path] = load_vectors(path)
        return self._vectors[path]

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.stored("terms"))

    @cached_property
    def synsets(self) -> Synsets:
        return Synsets(self.stored("synsets"), self.vectors("general"))

    @cached_property
    def rhetoric(self) -> TermModel:
        return TermModel(self.stored("rhetoric"))

    @cached_property
    def prior(self) -> TermModel:
        return TermModel(self.stored("prior"))

    @cached_property
    def version(self) -> str:
        return version_of(self._folder, self.own_vectors.values())


def default_models() -> Models:
    """Those in the configured folder, or else the shipped ones. Each process opens them once."""
    return _opened(configured_folder())


@cache
def _opened(folder: Path) -> Models:
    return Models(folder)
