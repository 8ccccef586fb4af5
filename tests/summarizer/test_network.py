"""The network's packed arithmetic, against torch's ordinary layers on one sequence at a time."""

import math

import numpy as np
import pytest
import torch

from papers.document import SectionKind
from summarizer.highlights.candidates import list_candidates
from summarizer.tagger.examples import UNKNOWN_ROWS, Vocabulary, make_example, shuffled
from summarizer.tagger.network import Batch, BiLSTM, CnnEncoder, MeanEncoder, Network, RnnEncoder
from summarizer.tagger.settings import TaggerSettings
from summarizer.tagger.training import weighted_loss
from tests.factories import make_document

SETTINGS = TaggerSettings(filters=3, encoder_hidden=4)
VOCABULARY = Vocabulary(["trees", "pavement"])


@pytest.fixture
def sequences():
    """A table, its rows end to end, their counts, and each sequence's vectors."""
    torch.manual_seed(0)
    counts = torch.randint(1, 9, (140,))
    table, rows = torch.randn(20, 6), torch.randint(20, (int(counts.sum()),))
    return table, rows, counts, table[rows].split(counts.tolist())


def example(**changes):
    document = make_document(**changes)
    return make_example(document, list_candidates(document, body_only=True), VOCABULARY)


def ordinary_lstm(ours):
    lstm = torch.nn.LSTM(6, 4, bidirectional=True)
    for way, suffix in zip(ours.ways, ("", "_reverse"), strict=True):
        weights = {f"{k.removesuffix('_l0')}_l0{suffix}": v for k, v in way.state_dict().items()}
        lstm.load_state_dict(weights, strict=False)
    return lstm


def test_mean_encoder(sequences):
    *inputs, each = sequences
    expected = torch.stack([vectors.mean(0) for vectors in each])
    torch.testing.assert_close(MeanEncoder(6, SETTINGS)(*inputs), expected)


def test_cnn_encoder(sequences):
    *inputs, each = sequences
    encoder = CnnEncoder(6, SETTINGS)

    def plainly(vectors):
        responses = [
            convolution(torch.nn.functional.pad(vectors.T, (0, extra)))
            for extra, convolution in enumerate(encoder.convolutions)
        ]
        return torch.cat(responses).relu().amax(1)

    results = encoder(*inputs), torch.stack(list(map(plainly, each)))
    torch.testing.assert_close(*results)
    gradients = (torch.autograd.grad(r.mean(), list(encoder.parameters())) for r in results)
    torch.testing.assert_close(*gradients)


def test_rnn_encoder(sequences):
    *inputs, each = sequences
    encoder = RnnEncoder(6, SETTINGS)
    lstm = ordinary_lstm(encoder)
    expected = torch.stack([lstm(vectors)[1][0].flatten() for vectors in each])
    torch.testing.assert_close(encoder(*inputs), expected)


def test_the_extractor_starts_from_the_given_states(sequences):
    table, rows, counts, each = sequences
    ours, initial = BiLSTM(6, 4), torch.randn(2, len(each), 4)
    lstm = ordinary_lstm(ours)
    expected = [lstm(x, (initial[:, n], torch.zeros(2, 4)))[0] for n, x in enumerate(each)]
    torch.testing.assert_close(ours(table[rows], counts, initial), torch.cat(expected))


def logits(settings, *examples):
    torch.manual_seed(0)
    network = Network(torch.randn(2 + UNKNOWN_ROWS, 6), SETTINGS.changed(settings)).eval()
    return network(Batch.of(examples))


@pytest.mark.parametrize("wanted", [True, False])
def test_subject_codes_matter_only_with_document_features(wanted):
    settings = {"document_features": wanted}
    plain, coded = (logits(settings, example(subject_codes=each)) for each in ((), ("1702",)))
    assert torch.equal(plain, coded) != wanted


@pytest.mark.parametrize("extractor", ["bilstm", "independent"])
def test_order_matters_only_to_the_sequence_model(extractor):
    examples = example(), shuffled(example(), np.random.default_rng(0))
    first, second = (logits({"extractor": extractor}, e)[:, 1].sort().values for e in examples)
    assert torch.allclose(first, second, atol=1e-6) == (extractor == "independent")


def test_the_six_features():
    # "Planners often propose trees as a cheap remedy for urban heat."
    numbers, length, *section, title, keywords, abstract = example()["features"][1]
    assert (numbers, length * 20) == (0, 12)
    assert section == [kind == SectionKind.INTRODUCTION for kind in SectionKind]
    assert (title / 4, keywords * 2, abstract * 4) == (1 / 4, 2, 1)


@pytest.mark.parametrize(("setting", "weight"), [("n0/n1", 4), ("n1/n0", 1 / 4)])
def test_the_loss_weighs_labelled_sentences(setting, weight):
    batch = Batch.of([example() | {"labels": np.array([1, 1] + [0] * 8)}])
    loss = weighted_loss(torch.tensor([[0.75, 0.25]] * 10).log(), batch, setting)
    expected = -(2 * weight * math.log(0.25) + 8 * math.log(0.75)) / (2 * weight + 8)
    assert float(loss) == pytest.approx(expected)
