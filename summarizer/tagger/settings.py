"""Every choice in the tagger. The defaults are the paper's best model."""

from dataclasses import dataclass

from papers.errors import InputError
from summarizer.learning.hyperparameters import Settings, setting


@dataclass(frozen=True)
class TaggerSettings(Settings):
    labels: int = setting(10, "sentences labelled in each paper")
    encoder: str = setting("cnn", "sentence encoder", choices=("mean", "cnn", "rnn"))
    trainable_vectors: bool = setting(True, "train the word vectors too")
    sentence_features: bool = setting(True, "add the six sentence features")
    document_features: bool = setting(False, "start the extractor from subjects, title, abstract")
    extractor: str = setting(
        "bilstm", "independent classifies each sentence alone", choices=("bilstm", "independent")
    )
    filters: int = setting(25, "CNN filters of each width", high=512)
    widest_filter: int = setting(4, "CNN widths run from 1 to this", high=16)
    encoder_hidden: int = setting(50, "RNN encoder's state, each way", high=1024)
    feature_hidden: int = setting(32, "dense layers over the sentence features", high=1024)
    extractor_hidden: int = setting(128, "extractor's state, each way", high=1024)
    mlp_hidden: int = setting(50, "classifier's hidden layer", high=1024)
    subject_size: int = setting(100, "ASJC embedding", high=1024)
    positive_weight: str = setting(
        "n0/n1", "weight of a labelled sentence; the paper prints n1/n0", choices=("n0/n1", "n1/n0")
    )
    learning_rate: float = setting(0.0001, "Adam's step size", low=1e-8, high=1)
    dropout: float = setting(0.25, "dropout throughout", low=0, high=0.95)
    clip: float = setting(1.0, "largest gradient norm", low=0.001)
    batch_size: int = setting(4, "papers in a step")
    epochs: int = setting(50, "most passes over the papers")
    patience: int = setting(5, "stop after this many epochs with no better validation loss")
    shuffle_sentences: bool = setting(False, "shuffle each training paper's sentences")
    abstract_candidates: bool = setting(False, "tag the abstract's sentences too")
    readable_only: bool = setting(False, "pass over sentences that cannot stand alone")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.document_features and self.extractor != "bilstm":
            raise InputError("Document features start the BiLSTM extractor, so they need it.")
