"""Recognises speech with Whisper, which is told nothing of the card."""

import re
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from msgspec.structs import replace
from tokenizers import Tokenizer

from appliance.voice import guesses
from appliance.voice.audio import Samples
from appliance.voice.checks import HOW_TO_FETCH, model_fault
from engine.values import Refused
from engine.words.hearing import Speech, SpokenWord
from hardware.sound.microphone import RATE

_MEL = FeatureExtractor()
_PADDING = RATE * 3 // 10
_SPACE = "Ġ"
_WANTED = re.compile(r"Ġ?[A-Za-z]+|'[a-z]+|<\|endoftext\|>")
"""Whisper may write only these tokens. With digits, "two four" would become "24"."""
TOKENS_PER_WORD = 4
BEAMS = 8
_TEMPERATURE = 1.2
"""The model is a little too sure of first letters."""


def prompt_for(words: int) -> str:
    """Returns Whisper's prompt, for the box and for training. It hints at a number of words, which may be wrong."""
    return f"<|startofprev|> {words}<|startoftranscript|><|notimestamps|>"


def features_of(sound: Samples, padding: int) -> Samples:
    """Returns a sound as Whisper is given it, in the box and in training alike."""
    level = np.pad(sound / max(1e-4, float(np.abs(sound).max())) / 2, (0, padding))
    return np.ascontiguousarray(_MEL(level, padding=0), np.float32)


def _softmax(logits: Any) -> Samples:
    chances: Samples = np.exp((scores := np.array(logits).ravel()) - scores.max())
    return chances / np.sum(chances)


class Recogniser:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        if fault := model_fault(folder):
            raise Refused(fault)
        try:
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # tokenizers raises a bare Exception
            raise Refused(f"The voice model in {folder} is damaged ({error}). {HOW_TO_FETCH}") from None
        vocabulary: dict[str, int] = self._tokenizer.get_vocab()
        self._unwanted = [number for token, number in vocabulary.items() if not _WANTED.fullmatch(token)]
        # For each token that begins a word, the place of that word's first letter in the alphabet.
        firsts = {number: token[1:2].lower() for token, number in vocabulary.items() if token.startswith(_SPACE)}
        starts = {number: first for number, first in firsts.items() if first and first in ascii_lowercase}
        self._word_starts = np.array(list(starts))
        self._first_letters = np.array([ascii_lowercase.index(first) for first in starts.values()])

    def recognise(self, sound: Samples, words: int) -> Speech:
        features = features_of(sound, _PADDING)
        encoded = self._model.encode(ctranslate2.StorageView.from_array(features[None]))
        result = self._decode(encoded, words, TOKENS_PER_WORD * words + 1, return_logits_vocab=True)
        heard = self._words_in(result, words)
        speech = Speech(heard)
        if heard and words == 1 and guesses.is_in_doubt(heard):
            speech = guesses.weighed(heard, self._other_guesses(encoded))
        return Speech(unclear=True) if guesses.is_invented(speech.words) else speech

    def _decode(self, encoded: Any, words: int, tokens: int, beams: int = 1, **options: Any) -> Any:
        prompt = self._tokenizer.encode(prompt_for(words), add_special_tokens=False).ids
        length = max(len(prompt) - 1 + tokens, 2 * tokens)  # it writes half of the length at most
        options |= {"beam_size": beams, "num_hypotheses": beams, "suppress_tokens": self._unwanted}
        # The adapter has taught it to write nothing where nobody answered.
        options |= {"suppress_blank": False}
        return self._model.generate(encoded, [prompt], max_length=length, **options)[0]

    def _initials(self, chances: Samples) -> dict[str, float]:
        letters = np.bincount(self._first_letters, chances[self._word_starts], 26) ** (1 / _TEMPERATURE)
        return dict(zip(ascii_lowercase, (letters / letters.sum()).tolist(), strict=True))

    def _other_guesses(self, encoded: Any) -> list[tuple[str, float]]:
        result = self._decode(encoded, 1, TOKENS_PER_WORD, BEAMS, length_penalty=0, return_scores=True)
        return list(
            zip(self._tokenizer.decode_batch(result.sequences_ids), np.exp(result.scores).tolist(), strict=True)
        )

    def _words_in(self, result: Any, words: int) -> tuple[SpokenWord, ...]:
        heard: list[SpokenWord] = []
        cut_short = len(result.sequences_ids[0]) > TOKENS_PER_WORD * words
        for token, logits in zip(result.sequences_ids[0], result.logits[0], strict=False):
            chances = _softmax(logits)
            text, chance = self._tokenizer.decode([token]), float(chances[token])
            if text[0] == " " or not heard:
                heard.append(SpokenWord(text, chance, self._initials(chances)))
            else:
                heard[-1] = SpokenWord(heard[-1].text + text, heard[-1].belief * chance, heard[-1].initials)
        if cut_short and len(heard) > words and heard[-2].text.lower().startswith(heard[-1].text.lower()):
            heard.pop()  # half of a stutter
        return tuple(replace(word, text=word.text.strip().lower()) for word in heard)
