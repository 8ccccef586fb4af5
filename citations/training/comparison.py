"""The LaSTUS/TALN paper's ten-fold comparison of six classifiers, for each of its two stages."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from citations.training.examples import Example
from citations.training.facets import lastus_instances
from citations.values import Facet
from papers.errors import InputError
from papers.progress import Progress

FOLDS = 10
# scikit-learn's counterparts of the Weka classifiers.
CLASSIFIERS = {
    "SMO": SVC(kernel="linear"),
    "NB": GaussianNB(var_smoothing=0.01),
    "IBk": KNeighborsClassifier(n_neighbors=1),
    "RC": RandomForestClassifier(10, max_features="log2", bootstrap=False, random_state=0),
    "LR": LogisticRegression(max_iter=1_000),
    "RF": RandomForestClassifier(random_state=0),
}


def compare_classifiers(examples: Sequence[Example], progress: Progress) -> list[dict[str, Any]]:
    """Precision, recall and F1 weighted by class size, as Weka reports them.

    Folds are drawn over instances, as in the paper, and also over papers: instances of one citance
    or sentence are near copies, so the first way flatters a classifier.
    """
    if len({e for e in examples for _, f in e.facet_cases if set(f) - {Facet.METHOD}}) < FOLDS:
        raise InputError(f"Ten folds need {FOLDS} papers with facets other than Method.")
    instances = lastus_instances(examples)
    is_method = instances.facets == Facet.METHOD
    stages = {
        "Method or not": (np.full(len(is_method), True), is_method),
        "other facets": (~is_method, instances.facets),
    }
    figures: list[dict[str, Any]] = []
    for stage, (kept, labels) in stages.items():
        rows, wanted = instances.rows[kept], labels[kept]
        if len(set(wanted)) < 2:
            raise InputError(f"The stage “{stage}” has only one class in this corpus.")
        splits = {
            "instances": list(KFold(FOLDS, shuffle=True, random_state=0).split(rows)),
            "papers": list(GroupKFold(FOLDS).split(rows, groups=instances.papers[kept])),
        }
        for name, classifier in CLASSIFIERS.items():
            progress("Comparing classifiers", len(figures) / (len(stages) * len(CLASSIFIERS)))
            row: dict[str, Any] = {"stage": stage, "classifier": name, "count": len(rows)}
            for unit, split in splits.items():
                given = cross_val_predict(classifier, rows, wanted, cv=split)
                scores = precision_recall_fscore_support(
                    wanted, given, average="weighted", zero_division=0
                )
                row[unit] = dict(zip(("precision", "recall", "f1"), scores[:3], strict=True))
            figures.append(row)
    return figures
