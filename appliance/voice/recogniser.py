"""Whisper, told nothing but the sound."""

import re
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from msgspec.structs import replace
from tokenizers import Tokenizer

from appliance.voice.audio import Samples
from appliance.voice.model import is_model
from engine.values import Refused
from engine.words.dictionary import Entry, look_up
from engine.words.hearing import Speech, SpokenWord
from engine.words.spelling import number_name
from hardware.microphone import RATE

CONTEXT_SECONDS = 6
LONG_CONTEXT_SECONDS = 20
"""Whisper's usual 30 s is slow to encode. With less it may stutter, which matters only where words are counted."""
_SPACE = "Ġ"
TOKENS_PER_WORD = 4
BEAMS = 5
INVENTED_BELOW = 0.2
"""In a hum Whisper hears "you", but with little belief, and doubting that anyone spoke."""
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
        vocabulary: dict[str, int] = self._tokenizer.get_vocab()
        wordlike = re.compile(r"Ġ?[A-Za-z0-9]+|'[a-z]+|[-,.!?]|<\|endoftext\|>")
        self._unwanted = [number for token, number in vocabulary.items() if not wordlike.fullmatch(token)]
        # For each token that begins a word, the place of that word's first letter in the alphabet.
        firsts = {number: _spelt(token[1:])[:1] for token, number in vocabulary.items() if token.startswith(_SPACE)}
        starts = {number: first for number, first in firsts.items() if first and first in ascii_lowercase}
        self._word_starts = np.array(list(starts))
        self._first_letters = np.array([ascii_lowercase.index(first) for first in starts.values()])

    def recognise(self, sound: Samples, words: int) -> Speech:
        context = CONTEXT_SECONDS if words == 1 else LONG_CONTEXT_SECONDS
        padding = max(context * RATE - len(sound), 2 * RATE)
        features = self._features(np.pad(sound / max(1e-4, float(np.abs(sound).max())) / 2, (0, padding)), padding=0)
        encoded = self._model.encode(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(features[None], np.float32))
        )
        result = self._decode(
            encoded, TOKENS_PER_WORD * words + 1, return_logits_vocab=True, return_no_speech_prob=True
        )
        heard = self._words_in(result, words)
        if not heard or (result.no_speech_prob > 0.5 and heard[0].belief < INVENTED_BELOW):
            return Speech(unclear=True)
        texts = [*dict.fromkeys(word.text for word in heard)]
        if words == 1 and not look_up("".join(texts)):
            return Speech(self._second_thoughts(encoded, heard))
        return Speech(heard)

    def _decode(self, encoded: Any, tokens: int, beams: int = 1, **options: Any) -> Any:
        length = 2 * tokens  # CTranslate2 allows half of what it is told
        options |= {"beam_size": beams, "num_hypotheses": beams, "suppress_tokens": self._unwanted}
        return self._model.generate(encoded, [self._prompt], max_length=length, **options)[0]

    def _second_thoughts(self, encoded: Any, heard: tuple[SpokenWord, ...]) -> tuple[SpokenWord, ...]:
        """The first guess was no word, so it takes the likeliest one that is, whatever its letter."""
        result = self._decode(encoded, TOKENS_PER_WORD, BEAMS, length_penalty=0, return_scores=True)
        for tokens, score in zip(result.sequences_ids, result.scores, strict=True):
            said = set(re.findall("[a-z']+", self._tokenizer.decode(tokens).lower()))
            if len(said) == 1 and look_up(text := said.pop()) in (Entry.EVERYDAY, Entry.WORD):
                return (SpokenWord(text, float(np.exp(score)), heard[0].initials),)
        return heard

    def _words_in(self, result: Any, words: int) -> tuple[SpokenWord, ...]:
        heard: list[SpokenWord] = []
        cut_short = len(result.sequences_ids[0]) > TOKENS_PER_WORD * words
        for token, logits in zip(result.sequences_ids[0], result.logits[0], strict=False):
            chances = np.exp((scores := np.array(logits).ravel()) - scores.max())
            chances /= chances.sum()
            text, chance = self._tokenizer.decode([token]), float(chances[token])
            if text[0] == " " or not heard:
                letters = np.bincount(self._first_letters, chances[self._word_starts], 26)
                heard.append(
                    SpokenWord(
                        text, chance, dict(zip(ascii_lowercase, (letters / letters.sum()).tolist(), strict=True))
                    )
                )
            elif text not in ",.!?":
                heard[-1] = SpokenWord(heard[-1].text + text, heard[-1].belief * chance, heard[-1].initials)
        if cut_short and len(heard) > words and heard[-2].text.lower().startswith(heard[-1].text.lower()):
            heard.pop()  # half of a stutter
        return tuple(replace(word, text=_spelt(word.text)) for word in heard)


def _spelt(text: str) -> str:
    """Whisper writes "8" for what may have been "ate"."""
    text = text.strip().lower()
    return number_name(int(text)) if re.fullmatch("[1-9][0-9]?", text) else text
