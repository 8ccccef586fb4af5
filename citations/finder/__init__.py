"""Find the sentences of one paper that cite another. There is no Django in here.

finding = find_citances(citing_document, Cited.of(our_document))
"""

from citations.finder.cited import Cited
from citations.finder.pasted import split_pasted
from citations.finder.search import Finding, Passage, find_citances

__all__ = ["Cited", "Finding", "Passage", "find_citances", "split_pasted"]
