"""The voice judge: its rulings, its faults, and the real recogniser on espeak's voice."""

import numpy as np
import pytest
import soxr

from appliance.voice.audio import read_wav
from appliance.voice.capture import Capture
from appliance.voice.listener import frames_of, room_level
from appliance.voice.process import load_listener
from appliance.voice.wire import Broken, Heard, Listen, Microphone
from engine.values import Refused
from engine.words.hearing import Speech
from hardware.fault import HardwareFault
from hardware.sound.microphone import RATE
from hardware.sound.tunes import wav
from tests.support.daemon import AT_ONCE, eventually, panicbox
from tests.support.speech import MODEL, as_wav, clearly, spoken
from tests.support.table import ICE, number, penguin, word


def thump():
    time = np.arange(RATE // 5) / RATE
    return np.sin(2 * np.pi * 90 * time) * np.exp(-30 * time)


class Recogniser:
    """Stands in for the speech process. It is the spawner too, and counts its starts."""

    def __init__(self):
        self.starts, self.orders, self.running = 0, [], False

    def __call__(self, command, report):
        self.starts, self.report, self.running = self.starts + 1, report, True
        return self

    def send(self, order):
        self.orders.append(order)
        if isinstance(order, Microphone):
            self.report(order)

    def hears(self, text):
        self.report(Heard(self.orders[-1].request, clearly(text)))

    def stop(self):
        self.running = False


@pytest.fixture
def voice(make_box):
    rig = make_box(spawn=(recogniser := Recogniser()))
    rig.start(*[number(2)] * 4, judge="voice", objections="half")
    return rig, recogniser


def test_a_clue_is_won_by_its_phrase_and_by_no_other(make_box):
    rig = make_box(spawn=(recogniser := Recogniser()))
    card = {"kind": "clue", "clue": "a cold pudding in a cone", "answer": "ice cream", "back": "red"}
    rig.start(card, number(2), judge="voice", objections="half")
    rig.claim(0)
    assert recogniser.orders[-1].words == 2
    recogniser.hears("apple pie")
    assert rig.until("ready").game["news"]["reason"] == "wrong"
    rig.claim(1)
    recogniser.hears("ice cream")
    assert [player["score"] for player in rig.until("result").game["players"]][:2] == [0, 1]


def test_a_heard_word_is_shown_scored_and_remembered(voice):
    rig, recogniser = voice
    assert (rig.state["microphone"], rig.claim(0).game["answer"]["listening"]) == (True, True)
    assert recogniser.orders[-1] == Listen(request=1, words=1, clock_ms=2000)
    recogniser.hears("Tiger.")
    assert (rig.game["answer"]["words"], rig.until("result").game["used"]) == (["tiger"], ["tiger"])
    rig.claim(1)
    recogniser.hears("tiger")
    assert rig.until("ready").game["news"]["reason"] == "used"
    assert not rig.do("pause").state["microphone"]


@pytest.mark.parametrize(("said", "scores"), [("tiger", [0, 0]), ("zebra", [1, 0])])
def test_people_can_overrule_it_either_way(voice, said, scores):
    rig, recogniser = voice
    rig.claim(0).wait(700)
    recogniser.hears(said)
    assert rig.tap(1, ms=600).scores == scores


@pytest.mark.parametrize(("said", "scores", "used"), [("tiger", [1, 0], ["tiger"]), ("zebra", [0, 0], [])])
def test_its_verdict_outlasts_a_pause(voice, said, scores, used):
    rig, recogniser = voice
    rig.claim(0)
    recogniser.hears(said)
    assert rig.do("pause").wait(5000).do("resume").game["answer"]["words"] == [said]
    assert (rig.wait(2100).scores, rig.game["used"]) == (scores, used)


def test_a_word_that_the_host_allows_in_a_pause_is_used_up(voice):
    rig, recogniser = voice
    rig.claim(0)
    recogniser.hears("tiger")
    assert rig.do("pause").do("right").game["used"] == ["tiger"]


def test_a_recogniser_that_dies_leaves_the_card_to_the_table_and_is_restarted(voice):
    rig, recogniser = voice
    rig.claim(0)
    recogniser.report(Broken("The recogniser has stopped."))
    assert (rig.game["answer"]["verdict"], "has stopped" in rig.box.runtime.faults.all["voice"]) == ("ask", True)
    assert rig.until("result").claim(1).game["answer"]["reason"] == "deaf"
    assert (rig.wait(10_000).scores, recogniser.starts, "voice" in rig.box.runtime.faults.all) == ([1, 1], 2, False)


def test_a_recogniser_that_hangs_is_stopped(voice):
    rig, recogniser = voice
    assert rig.claim(0).until("result").scores == [1, 0]
    assert (rig.wait(4000).box.runtime.faults.all["voice"][:32], recogniser.running) == (
        "The recogniser stopped answering",
        False,
    )


@pytest.fixture(scope="module")
def listener():
    return load_listener(MODEL)


@pytest.mark.parametrize(
    ("rate", "subtype", "channels"), [(8000, "PCM_U8", 1), (44_100, "PCM_24", 2), (96_000, "FLOAT", 2)]
)
def test_any_common_wav_is_heard(listener, rate, subtype, channels):
    samples = soxr.resample(read_wav(spoken("monkey")), RATE, rate) * 0.8
    content = as_wav(np.stack([samples] * channels, axis=1), rate, subtype)
    assert listener.hear_recording(read_wav(content), 1).words[0].text == "monkey"


def test_silence_a_thump_noise_and_the_boxs_own_sounds_are_not_speech(listener):
    hiss = np.random.default_rng(0).normal(0, 0.1, RATE)
    hum = sum(np.sin(2 * np.pi * 50 * k * np.arange(2 * RATE) / RATE) / k for k in range(1, 8)) / 10
    for sound in (np.zeros(0), np.zeros(RATE), thump(), hiss, hum, read_wav(wav("slap")), read_wav(wav("right"))):
        assert listener.hear_recording(sound.astype(np.float32), 1).words == ()


def test_a_sound_as_long_as_a_word_is_left_to_the_table_and_a_thump_is_silence(listener):
    tone = np.sin(np.arange(RATE * 2 // 5) * 0.4) / 10
    heard = [listener.hear_recording(np.pad(sound, RATE).astype(np.float32), 1) for sound in (tone, thump())]
    assert heard == [Speech(unclear=True), Speech()]


class Room:
    """A microphone that hears these samples, and is then unplugged."""

    def __init__(self, *sounds):
        self.blocks = list(np.array_split(np.concatenate(sounds).astype(np.float32), 300))

    def read(self):
        if not self.blocks:
            raise HardwareFault("The microphone has been unplugged.")
        return self.blocks.pop(0)

    def close(self):
        self.blocks.clear()


def test_a_word_begun_before_the_claim_is_heard_whole_and_listening_stops_at_its_end(listener):
    room, told = Room(np.zeros(RATE), thump(), read_wav(spoken("monkey")), np.zeros(4 * RATE)), []
    capture = Capture(listener, lambda: room, told.append)
    capture.step(Microphone(True))
    for _ in range(45):  # a quarter of a second into the word
        capture.step(None)
    capture.step(Listen(1, 1, 2000))
    assert (told[-1].speech.words[0].text, len(room.blocks) > 150) == ("monkey", True)
    for _ in range(20):
        capture.step(None)
    room.close()
    capture.step(Listen(2, 1, 60_000))
    unplugged = "The microphone has been unplugged."
    assert told[-2:] == [Microphone(False, unplugged), Heard(2, fault=unplugged)]


def test_a_try_measures_the_room_before_it_asks_for_a_word(listener):
    sound = np.concatenate([np.zeros(2 * RATE), read_wav(spoken("monkey")) / 2, np.zeros(2 * RATE)])
    room, told = Room(sound + np.random.default_rng(0).normal(0, 0.001, len(sound))), []
    capture = Capture(listener, lambda: room, told.append)
    capture.step(Microphone(True))
    capture.step(Listen(1, 1, 4000, meter=True))
    heard = told[-1]
    assert (heard.speech.words[0].text, round(heard.levels.room_db)) == ("monkey", -60)
    assert -30 < heard.levels.voice_db < -15


def test_a_room_that_is_loud_throughout_is_measured_as_loud():
    """Or its own chatter would stand out from it, and be taken for an answer."""
    murmur = np.random.default_rng(0).normal(0, 0.1, 3 * RATE).astype(np.float32)
    assert room_level(frames_of(murmur)) == pytest.approx(-20, abs=1)


def test_three_words_are_heard_apart_and_across_a_long_think(listener):
    think = np.zeros(RATE, np.float32)
    sound = np.concatenate([read_wav(spoken("monkey, summer")), think, read_wav(spoken("river"))])
    assert [word.text for word in listener.hear_recording(sound, 3).words] == ["monkey", "summer", "river"]


@pytest.mark.parametrize("words", [2, 3])
def test_a_card_that_wants_several_words_does_not_make_them_out_of_one(listener, words):
    assert [word.text for word in listener.hear_recording(read_wav(spoken("monkey")), words).words] == ["monkey"]


def test_the_word_after_um_and_a_think_is_the_answer(listener):
    sound = np.concatenate([read_wav(spoken("umm")), np.zeros(RATE // 2, np.float32), read_wav(spoken("tiger"))])
    assert [word.text for word in listener.hear_recording(sound, 1).words] == ["tiger"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"ID3" * 99, "not WAV"),
        (b"RIFF\0\0\0\0WAVEjunk", "damaged"),
        (as_wav(np.zeros(16 * RATE)), "limit is 15 s"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_recording_is_refused(content, cause):
    with pytest.raises(Refused, match=cause):
        read_wav(content)


def test_hear_judges_each_file(tmp_path):
    files = {
        "monkey.wav": spoken("monkey"),
        "summer.wav": spoken("summer"),
        "quiet.wav": as_wav(np.zeros(RATE)),
        "x.wav": b"x",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    done = panicbox("hear", "--starts", "m", "--model", MODEL, *(tmp_path / name for name in files))
    assert done.lines[0] == {
        "file": str(tmp_path / "monkey.wav"),
        "heard": ["monkey"],
        "verdict": "yes",
        "reason": None,
    }
    assert [(line["verdict"], line["reason"]) for line in done.lines[1:]] == [("no", "letter"), ("no", "silence")]
    assert (done.returncode, "x.wav: this is not WAV" in done.stderr) == (2, True)
    assert "fetch-model" in panicbox("hear", "--data", tmp_path, tmp_path / "quiet.wav").stderr


def test_a_whole_game_with_recordings_for_a_microphone(make_daemon, tmp_path):
    (tmp_path / "box.toml").write_text(f'[voice]\nmodel = "{MODEL}"\nmicrophone = "no such thing"')
    daemon = make_daemon("--config", tmp_path / "box.toml")
    deck = [word("clam", 3, 0), penguin("repeat"), penguin("three-words"), penguin("red-blue"), number(2)]
    ice = [{"red": "v", "blue": "t"}, {"red": "t", "blue": "s"}, {"red": "s", "blue": "m"}, *ICE]
    # Long clocks, or on a busy machine the box gives up on the recogniser and asks the table.
    unhurried = dict.fromkeys(("race", "answer", "two_part_answer", "three_words"), 60_000)
    clocks = {**AT_ONCE, **unhurried, "overrule": 0}
    daemon.api(
        "POST /api/game", {"players": ["Ann", "Bo"], "deck": deck, "ice": ice, "judge": "voice", "clocks": clocks}
    )
    eventually(lambda: "No microphone" in str(daemon.api("GET /api/doctor")), seconds=90, every=0.2)
    for seat, said in (
        (1, "summer"),
        (0, "monkey"),
        (0, "river, river"),
        (1, "tiger, table, today"),
        (0, "summer"),
        (0, None),
    ):
        daemon.until("race")
        said and daemon.api("POST /api/sim/speak", spoken(said))
        daemon.press(seat)
    assert eventually(lambda: daemon.until("answer")["answer"]["stands"]) == "right"  # unheard, so the table has it
    daemon.do("right")
    game = daemon.until("over")
    assert [player["score"] for player in game["players"]] == [6, 2]
    assert game["used"] == ["monkey", "river", "tiger", "table", "today", "summer"]
