"""Whisper, told nothing but the sound."""

import math
import re
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from appliance.voice.audio import Samples
from appliance.voice.model import is_model
from engine.values import Refused
from engine.words.hearing import Guess
from hardware.microphone import RATE

CONTEXT_SECONDS = 5
"""Whisper's usual 30 s costs six times as much to encode. With much less than this, it starts to stutter."""
BEAMS = 5
TOKENS_PER_WORD = 4
_PROMPT = ("startoftranscript", "en", "transcribe", "notimestamps")


class Recogniser:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        if not is_model(folder):
            raise Refused(f"There is no voice model in {folder}: run panicbox fetch-model.")
        try:
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # tokenizers raises a bare Exception
            raise Refused(
                f"The voice model in {folder} is damaged ({error}): run panicbox fetch-model --again."
            ) from None
        self._features = FeatureExtractor()
        self._prompt = [self._tokenizer.token_to_id(f"<|{token}|>") for token in _PROMPT]
        # Without punctuation the beams differ in their words, and not just in their full stops.
        wordlike = re.compile(r"Ġ?[A-Za-z0-9]+|'[a-z]+|[-,.]|<\|endoftext\|>")
        self._unwanted = [n for token, n in self._tokenizer.get_vocab().items() if not wordlike.fullmatch(token)]

    def guesses(self, speech: Samples, words: int) -> tuple[Guess, ...]:
        length = max(CONTEXT_SECONDS * RATE, len(speech) + 2 * RATE)
        padded = np.pad(speech / max(1e-4, float(np.abs(speech).max())) / 2, (0, length - len(speech)))
        features = self._features(padded, padding=0)[np.newaxis]
        result = self._model.generate(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(features, np.float32)),
            [self._prompt],
            beam_size=BEAMS,
            num_hypotheses=BEAMS,
            length_penalty=0,
            max_length=2 * (TOKENS_PER_WORD * words + 2),  # CTranslate2 allows half of this
            return_scores=True,
            suppress_tokens=self._unwanted,
        )[0]
        texts = (self._tokenizer.decode(tokens) for tokens in result.sequences_ids)
        return tuple(Guess(text, math.exp(score)) for text, score in zip(texts, result.scores, strict=True))
