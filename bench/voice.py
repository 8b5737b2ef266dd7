"""Runs `make bench-voice`. ARGS may name some `PARTS`, SPEECHOCEAN the corpus's folder, and MODEL a model's."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median

import msgspec
import numpy as np

from appliance.config import VoiceSettings
from appliance.voice import listener
from appliance.voice.checks import LONGEST_SECONDS
from appliance.voice.judge import speech_command
from appliance.voice.wire import Heard, Listen
from bench.figures import missed, percentile, report, spread
from bench.harness import box, press_overhead, scratch
from bench.voice_accuracy import PART, ROOMS, adults, advice, children, doubts, lessons, no_answer, synthetic, too_few
from hardware.sound import recorder
from hardware.sound.microphone import RATE
from scripts.speech import corpus, rooms, speechocean
from scripts.speech.recognisers import MODEL, our_recogniser, stock_text
from tests.support.processes import proc_number
from tests.support.speech import as_wav

PRE_ROLL = rooms.CLAIM - listener.PRE_ROLL_FRAMES * listener.FRAME
"""The box begins to listen at this sample of a scene."""


def speed():
    recogniser, stock, ours, theirs, work = our_recogniser(), stock_text, [], [], []
    for clip in Random(0).sample(corpus.human(PART), 30):
        sound, end = rooms.scene(clip, "clean")
        sound, end = sound[PRE_ROLL:], end - PRE_ROLL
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
    """Returns the recorder's memory after a minute's sound. ALSA's null device stands in for a microphone."""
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


def disturbance():
    recording = as_wav(rooms.scene(corpus.human(PART)[0], "clean")[0][PRE_ROLL : -2 * RATE])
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


def memory():
    """Measures the speech process as it hears lone words, and all of them together as a clue's longest phrase."""
    words = [rooms.scene(clip, ROOMS[-1])[0][PRE_ROLL : -3 * RATE] for clip in corpus.human(PART)[:8]]
    orders = [*((1, sound) for sound in words), (6, np.concatenate(words)[: LONGEST_SECONDS * RATE])]
    command = speech_command(VoiceSettings(model=str(MODEL)), Path())
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for count, sound in orders:
            process.stdin.write(msgspec.json.encode(Listen(1, count, 2000, recording=as_wav(sound))) + b"\n")
            process.stdin.flush()
            if fault := msgspec.json.decode(process.stdout.readline(), type=Heard).fault:
                sys.exit(fault)
        peaks = peak_mb(process.pid), recorder_mb()
    figure = " and ".join(f"{peak:.0f} MB" for peak in peaks)
    report("Speech process and recorder at their peaks", figure, "400 MB together", sum(peaks) < 400)


PARTS = (adults, children, synthetic, too_few, no_answer, lessons, advice, doubts, speed, memory, disturbance)

if __name__ == "__main__":
    named = {part.__name__: part for part in PARTS}
    if unknown := set(sys.argv[1:]) - set(named):
        sys.exit(f"There is no part called {min(unknown)}. There are: {', '.join(named)}.")
    if not speechocean.FOLDER:
        print("Children and babble are left out: set SPEECHOCEAN to the folder of the corpus speechocean762.")
    elif not (speechocean.FOLDER / "test/wav.scp").is_file():
        sys.exit(f"{speechocean.FOLDER} is not the corpus speechocean762: it has no test/wav.scp.")
    for name in sys.argv[1:] or named:
        named[name]()
    sys.exit(bool(missed))
