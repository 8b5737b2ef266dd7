"""`make bench-voice`. ARGS may name parts: accuracy, other_answers, lessons, recognisers, speed, disturbance."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import subprocess
import sys
import time
from collections import Counter, defaultdict
from difflib import get_close_matches
from pathlib import Path
from random import Random
from statistics import median

from appliance.voice import listener
from appliance.voice.model import convert
from appliance.voice.process import RING_FRAMES
from appliance.voice.recogniser import Recogniser
from bench import voice_corpus
from bench.figures import missed, percentile, proc_number, report, spread
from bench.harness import box, press_overhead, scratch
from engine.words.demand import Demand
from engine.words.dictionary import common_answers, homophones
from engine.words.hearing import TUNED, Doubts, rule_on_speech
from engine.words.judge import Judge
from engine.words.rhymes import rhymes_of
from hardware.sound import recorder
from hardware.sound.microphone import RATE
from tests.support.speech import as_wav

MODEL = Path(".cache/voice/voice-model").absolute()
LETTERS = "abcdefghijklmnopqrstuvwy"
PART = os.environ.get("PART", "report")
"""While tuning, set PART=tune, so that the rest stays unseen."""
GROUPS = [(source, noisy) for source in ("human", "synthetic") for noisy in (False, True)]


def verdicts(trials, doubts):
    """Each word is asked for once with its true letter, and once with a letter that no spelling of it has."""
    counts, judge = Counter(), Judge()
    for clip, speech in trials:
        said = clip.word.split()
        spellings = {spelt[0] for word in said for spelt in (word, *homophones(word))}
        wrong = Random(clip.path.name).choice(sorted(set(LETTERS) - spellings))
        for truth, letter in (("right", clip.word[0]), ("wrong", wrong)):
            demand = Demand(letter, count=len(said), twice=clip.source == "twice")
            counts[truth, rule_on_speech(speech, demand, judge, frozenset(), doubts).verdict] += 1 / len(trials)
    return counts["right", "no"], counts["wrong", "yes"], 1 - (counts["right", "ask"] + counts["wrong", "ask"]) / 2


def best_doubts(heard):
    conditions = [[(clip, speech) for clip, n, speech in heard if n == noisy] for noisy in (False, True)]

    def merit(doubts):
        """As many decisions as possible, with room to spare under both 2% limits."""
        results = [verdicts(trials, doubts) for trials in conditions]
        return -max(0.015, *(error for result in results for error in result[:2])), sum(result[2] for result in results)

    return max((Doubts(yes, no / 1000) for yes in (0.15, 0.2, 0.3, 0.4) for no in range(5, 15)), key=merit)


def accuracy(clips):
    ear = listener.Listener(Recogniser(MODEL).recognise)
    heard = [
        (clip, noisy, ear.hear_recording(voice_corpus.scene(clip, noisy)[0], 1))
        for clip in clips
        if clip.part == PART
        for noisy in (False, True)
    ]
    if PART == "tune":
        print(f"Best here: {best_doubts(heard)}. In use: {TUNED}.")
    for source, noisy in GROUPS:
        trials = [(c, s) for c, n, s in heard if (c.source, n) == (source, noisy)]
        robbed, fooled, decided = verdicts(trials, TUNED)
        what, least = f"{len(trials)} {source}, {'babble' if noisy else 'clean'}", 0.65 if noisy else 0.85
        report(f"{what}: right ruled no", f"{robbed:.1%}", "2%", robbed < 0.02)
        report(f"{what}: wrong ruled yes", f"{fooled:.1%}", "2%", fooled < 0.02)
        report(f"{what}: decided", f"{decided:.1%}", f"{least:.0%}", decided >= least)
    sounds = voice_corpus.non_speech()
    fooled = sum(
        rule_on_speech(ear.hear_recording(s, 1), Demand(), Judge(), frozenset()).verdict == "yes" for s in sounds
    )
    report(
        "Silence, thumps and noise ruled yes, whatever the letter", f"{fooled} of {len(sounds)}", "never", not fooled
    )


def other_answers(_):
    """What has no target: cards with several words, invented words, and chatter with no answer in it."""
    ear, clips = listener.Listener(Recogniser(MODEL).recognise), voice_corpus.phrases()

    def heard(kind, noisy):
        chosen = [clip for clip in clips if (clip.source, clip.part) == (kind, PART)]
        return [(c, ear.hear_recording(voice_corpus.scene(c, noisy)[0], len(c.word.split()))) for c in chosen]

    def scores(speech, letter):
        return rule_on_speech(speech, Demand(letter), Judge(), frozenset()).verdict == "yes"

    for kind in ("twice", "three"):
        for noisy in (False, True):
            trials = heard(kind, noisy)
            figure = "right ruled no {:.1%}, wrong ruled yes {:.1%}, decided {:.0%}".format(*verdicts(trials, TUNED))
            report(f"{len(trials)} {kind}, {'babble' if noisy else 'clean'}", figure)
    trials = heard("invented", noisy=False)
    report("Invented words ruled yes", f"{sum(scores(s, c.word[0]) for c, s in trials)} of {len(trials)}")
    # As at the microphone: three seconds tell the room's level, and then the answer clock runs.
    rings = [listener.frames_of(sound) for sound in voice_corpus.chatter()]
    start, within = RING_FRAMES - listener.PRE_ROLL_FRAMES, listener.PRE_ROLL_FRAMES + 2000 // listener.FRAME_MS
    rooms = [ear.hear(frames[start:], 1, within, listener.room_level(frames[:RING_FRAMES])) for frames in rings]
    share = sum(scores(speech, letter) for speech in rooms for letter in LETTERS) / len(rooms) / len(LETTERS)
    report(f"{len(rooms)} spells of chatter alone ruled yes, averaged over the letters", f"{share:.1%}")


def lesson_cards(word):
    """For each kind of card, one that the word answers and the nearest one that it does not."""
    spellings = {word, *homophones(word)}
    others = [other for other in common_answers(Demand()) if other not in spellings]
    neighbours = get_close_matches(word, others, 30, 0.3)
    rhymes = sorted(rhymes_of(word).intersection(others))
    kinds = {
        "beginning": (Demand(word[:2]), [Demand(other[:2]) for other in neighbours]),
        "ending": (Demand(ends=word[-2:]), [Demand(ends=other[-2:]) for other in neighbours]),
        "rhyme": (rhymes and Demand(rhymes=rhymes[0]), [Demand(rhymes=other) for other in neighbours]),
        "clue": (Demand(answers=(word,)), [Demand(answers=(other,)) for other in neighbours]),
    }
    for kind, (right, near) in kinds.items():
        wrong = [card for card in near if all(Judge().word(spelt, card).verdict == "no" for spelt in spellings)]
        if right and wrong:
            yield kind, right, wrong[0]


def lesson_verdicts(trials, doubts):
    counts = defaultdict(Counter)
    for clip, speech in trials:
        for kind, *cards in lesson_cards(clip.word):
            for truth, card in zip(("right", "wrong"), cards, strict=True):
                counts[kind][truth, rule_on_speech(speech, card, Judge(), frozenset(), doubts).verdict] += 1
    for kind, count in counts.items():
        asked = count.total() // 2
        decided = 1 - (count["right", "ask"] + count["wrong", "ask"]) / count.total()
        robbed, fooled = count["right", "no"], count["wrong", "yes"]
        yield kind, f"of {asked}: right ruled no {robbed}, wrong ruled yes {fooled}, decided {decided:.0%}"


def lessons(clips):
    """Cards that ask for a sound, a rhyme or a clue's answer, on the human voices."""
    ear = listener.Listener(Recogniser(MODEL).recognise)
    chosen = [clip for clip in clips if (clip.source, clip.part) == ("human", PART)]
    for noisy in (False, True):
        trials = [(clip, ear.hear_recording(voice_corpus.scene(clip, noisy)[0], 1)) for clip in chosen]
        for kind, figure in lesson_verdicts(trials, TUNED):
            report(f"{kind}, {'babble' if noisy else 'clean'}", figure)


def stock_whisper():
    from faster_whisper import WhisperModel

    model = WhisperModel(str(MODEL), compute_type="int8", cpu_threads=1)
    return lambda sound: " ".join(part.text for part in model.transcribe(sound, language="en")[0])


def recognisers(clips):
    """The choice of recogniser, on the tuning part's human voices."""
    from huggingface_hub import hf_hub_download
    from pocketsphinx import Decoder

    decoder = Decoder(samprate=RATE, loglevel="FATAL")

    def sphinx(sound):
        decoder.start_utt()
        decoder.process_raw((sound * 32767).astype("<i2").tobytes(), full_utt=True)
        decoder.end_utt()
        return decoder.hyp().hypstr if decoder.hyp() else ""

    sample = [clip for clip in clips if (clip.part, clip.source) == ("tune", "human")]

    def whisper(folder):
        recogniser = Recogniser(folder)
        return lambda sound: "".join(word.text for word in recogniser.recognise(sound, 1).words)

    if not (tiny := voice_corpus.CACHE / "whisper-tiny/converted").exists():
        for name in ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors"):
            hf_hub_download("openai/whisper-tiny", name, local_dir=tiny.parent)
        convert(tiny.parent, tiny)
    for name, hear in {"Whisper base": whisper(MODEL), "Whisper tiny": whisper(tiny), "PocketSphinx": sphinx}.items():
        for noisy in (False, True):
            scenes = [(clip, *voice_corpus.scene(clip, noisy)) for clip in sample]
            heard = [(hear(sound[RATE // 2 : end + RATE // 5]), clip.word) for clip, sound, end in scenes]
            letters, words = sum(text[:1] == word[0] for text, word in heard), sum(t.startswith(w) for t, w in heard)
            what = f"{name}, {len(sample)} {'babble' if noisy else 'clean'}"
            report(what, f"first letter right in {letters}, word in {words}")


def speed(clips):
    recogniser, stock, ours, theirs, work = Recogniser(MODEL), stock_whisper(), [], [], []
    for clip in Random(0).sample(clips, 30):
        sound, end = voice_corpus.scene(clip, noisy=False)
        # A microphone gives a frame when it is due, or later if the listener was busy.
        clock, last = [0.0], [0.0]

        def frames(sound=sound, clock=clock):
            for number, frame in enumerate(listener.frames_of(sound), 1):
                clock[0] = max(clock[0], number * listener.FRAME / RATE)
                began = time.perf_counter()
                try:
                    yield frame
                finally:
                    clock[0] += time.perf_counter() - began

        def timed(speech, words, last=last):
            began = time.perf_counter()
            found = recogniser.recognise(speech, words)
            last[0] = time.perf_counter() - began
            return found

        stream = frames()
        listener.Listener(timed).hear(stream, 1, 99, listener.room_level(listener.frames_of(sound)))
        stream.close()
        ours.append(clock[0] - end / RATE)
        work.append(last[0])
        began = time.perf_counter()
        stock(sound[:end])
        theirs.append(time.perf_counter() - began)
    ratio = median(ours) / median(theirs)
    figure = (
        f"{median(ours):.2f} s, of which recognising {median(work):.2f} s; stock {median(theirs):.2f} s; {ratio:.2f}"
    )
    report("End of speech to verdict, one thread", figure, "a third", ratio <= 1 / 3)


def peak_mb(pid):
    return proc_number(f"/proc/{pid}/status", "VmHWM") / 1024


def recorder_mb():
    """The recorder after a minute's sound. ALSA's null device stands in for a microphone."""
    with scratch() as folder:
        (folder / "alsa.conf").write_text(
            "pcm.standin { type plug; slave { pcm { type null }; format S16_LE; rate 44100; channels 1 } }"
        )
        env = {**os.environ, "ALSA_CONFIG_PATH": f"/usr/share/alsa/alsa.conf:{folder}/alsa.conf"}
        command = [sys.executable, "-P", recorder.__file__, "standin"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env) as process:
            process.stdout.read(int(process.stdout.readline()) * 4 * 60)
            memory = peak_mb(process.pid)
            process.kill()
    return memory


def disturbance(clips):
    recording = as_wav(voice_corpus.scene(clips[0], noisy=False)[0])
    with box(f'[voice]\nmodel = "{MODEL}"') as daemon:

        def measure(what):
            quiet = press_overhead(daemon, 600)
            # Claims come faster than it can answer, so the recogniser is at work during every press.
            busy = press_overhead(daemon, 600, "voice", lambda: daemon.api("POST /api/sim/speak", recording))
            shift = percentile(busy, 0.99) - percentile(quiet, 0.99)
            report(what, f"{spread(busy)}; p99 moves {shift:+.2f} ms", "1 ms", shift < 1)

        measure("Daemon's overhead on a press while it works, at ordinary priority")
        try:
            # The loop as it runs on real buttons; and the stopwatch, so that it does not time its own waits.
            os.sched_setscheduler(daemon.process.pid, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(1))
            os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
        except PermissionError:
            print("Run it as root to measure the same at the box's real-time priority.")
        else:
            measure("The same, at the box's real-time priority")
            os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
        tasks = Path(f"/proc/{daemon.process.pid}/task").iterdir()
        children = [pid for task in tasks for pid in (task / "children").read_text().split()]
        peaks = peak_mb(children[0]), recorder_mb()
    figure = " and ".join(f"{peak:.0f} MB" for peak in peaks)
    report("Speech process and recorder at their peaks", figure, "400 MB together", sum(peaks) < 400)


if __name__ == "__main__":
    corpus = voice_corpus.synthetic() + voice_corpus.human()
    for part in (accuracy, other_answers, lessons, recognisers, speed, disturbance):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(corpus)
    sys.exit(bool(missed))
