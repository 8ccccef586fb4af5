import huggingface_hub
import numpy as np
import pytest

from papers.nlp import encoder


@pytest.fixture
def requests(monkeypatch):
    """Takes the network away, and lists what was asked of it."""
    asked = []

    def refuse(url, **options):
        asked.append(url)
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", refuse)
    monkeypatch.setattr(encoder, "_next_try", 0.0)
    return asked


def test_offline_it_fails_with_its_own_error_and_does_not_keep_trying(requests, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *names: None)
    for _ in range(3):
        with pytest.raises(encoder.EncoderUnavailableError, match="Hugging Face"):
            encoder.load_encoder()
    assert len(requests) == 1


def test_a_damaged_download_is_unavailable_too(monkeypatch, tmp_path):
    (tmp_path / "file").write_text("cut short")
    monkeypatch.setattr(
        huggingface_hub, "try_to_load_from_cache", lambda *names: str(tmp_path / "file")
    )
    with pytest.raises(encoder.EncoderUnavailableError):
        encoder.load_encoder()


def test_a_cached_encoder_needs_no_network_and_knows_paraphrases(requests):
    try:
        model = encoder.load_encoder()
    except encoder.EncoderUnavailableError:
        pytest.skip("the sentence encoder has not been downloaded")
    vectors = model.encode(["The tumour shrank.", "The cancer got smaller.", "We parse Czech.", ""])
    assert not requests
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3
    assert model.encode([]).shape == (0, encoder.DIMENSIONS)
