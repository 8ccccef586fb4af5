"""A frozen pretrained sentence encoder: all-MiniLM-L6-v2 (Apache-2.0), in 8-bit ONNX."""

import os
import time
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from papers.errors import InputError
from papers.progress import Progress, no_progress

__all__ = ["DIMENSIONS", "NAME", "EncoderUnavailableError", "SentenceEncoder", "load_encoder"]

NAME = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_MOST_PIECES = 128
_CONNECT_SECONDS = 4
_SECONDS_BETWEEN_TRIES = 120

_next_try = 0.0


class EncoderUnavailableError(InputError):
    """The encoder is not on this computer and cannot be fetched; callers may fall back."""

    def __init__(self) -> None:
        super().__init__(
            f"The sentence encoder {NAME} could not be downloaded or opened. "
            "It needs a connection to the Hugging Face Hub once."
        )


class SentenceEncoder:
    def __init__(self, tokenizer_path: str, model_path: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(tokenizer_path)
        tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_PIECES)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = _threads()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(model_path, options, ["CPUExecutionProvider"])
        self._vector = lru_cache(maxsize=4096)(self._encode_one)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A float32 row of length 1 for each text, so that dot products are cosines."""
        rows = [self._vector(text) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(len(texts), DIMENSIONS)

    def _encode_one(self, text: str) -> np.ndarray:
        # A batch would share one quantisation range, so a vector would depend on its neighbours.
        # On a CPU, single texts are no slower.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return vector / np.linalg.norm(vector)


def load_encoder(progress: Progress = no_progress) -> SentenceEncoder:
    """The process's one encoder, downloaded (23 MB) on first use and never looked up again.

    Raises EncoderUnavailableError within seconds when offline, and then at once for a while.
    """
    return _open(*(_cached(name) or _download(name, progress) for name in _FILES))


@cache
def _open(tokenizer_path: str, model_path: str) -> SentenceEncoder:
    try:
        return SentenceEncoder(tokenizer_path, model_path)
    except Exception as error:  # A damaged file: ONNX Runtime's errors share no other base.
        raise EncoderUnavailableError from error


def _cached(name: str) -> str | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(NAME, name)
    return path if isinstance(path, str) else None


def _download(name: str, progress: Progress) -> str:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    global _next_try
    if time.monotonic() < _next_try:
        raise EncoderUnavailableError
    progress("Downloading the sentence encoder (23 MB, once)", _FILES.index(name) / len(_FILES))
    try:
        # The download itself retries for minutes, so ask first with a short timeout.
        get_hf_file_metadata(hf_hub_url(NAME, name), timeout=_CONNECT_SECONDS)
        return hf_hub_download(NAME, name)
    except Exception as error:  # The Hub's client passes on its HTTP library's own errors.
        _next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
        raise EncoderUnavailableError from error


def _threads() -> int:
    """OMP_NUM_THREADS where it is set; 0 lets ONNX Runtime choose."""
    setting = os.environ.get("OMP_NUM_THREADS", "")
    return int(setting) if setting.isdecimal() else 0
