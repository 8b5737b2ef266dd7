"""Which sound is taken for the answer amid chatter, and what is made of a doubtful word."""

import numpy as np
import pytest

from appliance.voice import guesses
from appliance.voice.listener import END_FRAMES, FRAME, Listener
from tests.support.speech import clearly

ROOM_DB = -40


class AmidChatter(Listener):
    """To the detector, every frame of a talking room is speech."""

    def _detect(self, frames):
        return ((frame, True) for frame in frames)


def listen(*runs, said="tiger", words=1):
    """Runs of so many frames, so far above the room. Gives each recognised sound's peak, and the frames read."""
    wave, peaks = np.resize(np.float32([1, -1]), FRAME), []
    frames = [wave * 10 ** ((ROOM_DB + above) / 20) for count, above in (*runs, (200, 0)) for _ in range(count)]

    def recognise(sound, words):
        peaks.append(round(20 * np.log10(sound.max()) - ROOM_DB))
        return clearly(said)

    AmidChatter(recognise).hear(unread := iter(frames), words, 80, ROOM_DB)
    return peaks, len(frames) - len(list(unread))


def test_the_slap_is_not_taken_for_the_word_that_follows_it():
    assert listen((4, 20), (20, 0), (10, 15)) == ([15], 34 + END_FRAMES)


def test_a_brief_word_is_heard_once_nothing_better_has_come():
    assert listen((3, 20), (20, 0), (4, 15)) == ([15], 81)


def test_chatter_after_the_word_does_not_draw_it_out():
    assert listen((10, 15), (6, 0), (20, 6)) == ([15], 10 + END_FRAMES)


@pytest.mark.parametrize(("said", "quiet"), [("top tin tap", 20), ("top and the", 47), ("top tin", 47)])
def test_it_waits_longer_while_words_are_missing(said, quiet):
    assert listen((10, 15), said=said, words=3) == ([15], 10 + quiet)


def test_chatter_alone_is_not_recognised():
    assert listen((2, 10), (20, 0), (20, 6))[0] == []


@pytest.mark.parametrize(("said", "quiet"), [("um", 47), ("um tiger", END_FRAMES)])
def test_it_waits_for_the_word_after_a_hesitation(said, quiet):
    assert listen((10, 15), said=said) == ([15], 10 + quiet)


@pytest.mark.parametrize(
    ("speech", "in_doubt"),
    [
        (clearly("tiger"), False),
        (clearly("tiger", 0.3), True),
        (clearly("tiger", t=0.6, d=0.4), True),
        (clearly("tigrep"), True),
        (clearly("um", 0.6, u=0.6, a=0.4), False),
        (clearly("um", 0.2, u=0.6, a=0.4), True),
    ],
)
def test_other_guesses_are_wanted_only_in_doubt(speech, in_doubt):
    assert guesses.is_in_doubt(speech.words) == in_doubt


def test_a_doubtful_word_keeps_its_runners_up():
    others = [(" den", 0.3), (" tin", 0.1), (" ten", 0.2), (" tenn", 0.1), (" then what", 0.1)]
    speech = guesses.weighed(clearly("den", 0.3, d=0.6, t=0.4).words, others)
    assert [word.text for word in (*speech.words, *speech.runners_up)] == ["den", "ten", "tin"]


@pytest.mark.parametrize(("chance", "expected"), [(0.05, "fezof"), (0.3, "festival")])
def test_nonsense_is_not_made_into_a_faint_word(chance, expected):
    others = [(" fezof", 0.1), (" festival", chance)]
    assert guesses.weighed(clearly("fezof", 0.1).words, others).words[0].text == expected
