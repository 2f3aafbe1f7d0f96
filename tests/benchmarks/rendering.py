"""Import, tracking, joins and live encoding on the shared clips.

python -m tests.benchmarks.rendering [FOLDER]   (packs are made in FOLDER, and reused if there)
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import pairwise, product
from pathlib import Path

import numpy as np

from renderer.canvas import FPS
from renderer.epenthesis import leading_hand
from renderer.joins import Join
from renderer.lexicon import Lexicon
from renderer.live import LiveVideo
from renderer.packs.pack import open_pack
from renderer.timeline import plan
from tests.renderer.filming import sentence
from tests.renderer.reference import Reference
from tests.shared_data import ROOT

TUNED_ON_EVERY = 3


def import_pack(clips, language, pack):
    command = ["signs", "import", clips, "--name", pack, "--language", language]
    before = os.times()
    subprocess.run([sys.executable, "-m", "streamer", *command], check=True, capture_output=True)
    after = os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    print(f"  import: {after.elapsed - before.elapsed:.0f} s, {cpu:.0f} CPU s")


def measure_tracking(lexicon, references, first_number):
    """The tracker's constants were tuned on every third clip, counted through both sets."""
    order = sorted(range(len(references)), key=lambda n: lexicon.recordings[n].take.imported_from)
    errors, margins = {"all": [], "not tuned on": []}, []
    for place, number in enumerate(order, first_number):
        recording, reference = lexicon.recordings[number], references[number]
        for part in list(errors)[: 2 if place % TUNED_ON_EVERY else 1]:
            errors[part] += list(reference.errors(recording.wrists))
        if (phases := recording.take.phases) and (stroke := reference.stroke()):
            margins.append((stroke[0] - phases.stroke_first, phases.stroke_last - stroke[1]))
            if min(margins[-1]) < 0:
                print(f"  stroke entered: {recording.take.imported_from} {np.array(margins[-1])}")
    for part, values in errors.items():
        near, fair = (np.mean(np.array(values) <= limit) for limit in (0.15, 0.25))
        print(f"  wrists, {part}: {near:.1%} within 0.15, {fair:.1%} within 0.25", end=", ")
        print(f"median {np.median(values):.3f}")
    whole = sum(recording.take.phases is None for recording in lexicon.recordings)
    print(f"  played whole: {whole} of {len(references)}")
    print(f"  strokes entered: {(np.min(margins, axis=1) < 0).sum()} of {len(margins)}", end="; ")
    print(f"median frames to spare: {np.median(margins, axis=0)}")


def measure_joins(lexicon, references):
    """The jump and the turn of the leading hand at a seam, by the reference landmarks."""
    tracked = [n for n, recording in enumerate(lexicon.recordings) if recording.take.phases]
    paths = {}
    for number in tracked:
        recording = lexicon.recordings[number]
        hand = leading_hand(recording.wrists, recording.take.phases)
        paths[number] = references[number].wrists[:, hand] @ np.array([1, 1j])
    takes = random.Random(0).choices(tracked, k=1000)
    for join in Join:
        jumps, turns, frames = [], [], []
        for first, second in pairwise(takes):
            cut = lexicon.cut(first, second, join)
            before, after = paths[first], paths[second]
            jumps.append(
                abs(before[cut.leave] - after[cut.enter]) / references[first].shoulder_width
            )
            turn = np.gradient(before)[cut.leave] * np.gradient(after)[cut.enter].conjugate()
            turns.append(abs(np.angle(turn, deg=True)))
            frames.append(cut.leave - cut.enter + 1)
        print(f"  join {join:9}: jump {np.nanmean(jumps):.2f} shoulder widths", end=", ")
        print(f"turn {np.nanmean(turns):.0f}°, {np.mean(frames) / FPS:.2f} s of each clip")
    pairs = list(product(tracked[:100], repeat=2))
    for state in ("first time", "again"):
        start = time.process_time()
        for pair in pairs:
            lexicon.join_distance(*pair)
        print(
            f"  join_distance, {state}: {(time.process_time() - start) / len(pairs) * 1e6:.1f} µs"
        )


def measure_live(lexicon, sentences=40):
    names = [r.take.names[0].replace(" ", "_") for r in lexicon.recordings]
    choose = random.Random(1)
    video = LiveVideo(lexicon)
    firsts, memory, size, cpu = [], [], 0, 0.0
    for _ in range(sentences):
        glosses = [*choose.sample(names, 4), f"名{choose.randrange(1000)}"]
        utterance = sentence(" ".join(choose.sample(glosses, 5)))
        start = time.process_time()
        fragments = video.sign(utterance)
        size += len(next(fragments).data)
        firsts.append((time.process_time() - start) * 1000)
        for fragment in fragments:
            size += len(fragment.data)
        cpu += time.process_time() - start
        memory.append(resident_megabytes())
    seconds = fragment.end
    print(f"  live: {cpu / seconds / FPS * 1000:.2f} ms a frame, {size / 125 / seconds:.0f} kbit/s")
    print(f"  first fragment: median {np.median(firsts):.0f} ms, worst {max(firsts):.0f} ms")
    print(f"  memory: {memory[9]:.0f} MB after 10 sentences, {memory[-1]:.0f} MB after {sentences}")
    signs = plan(sentence(" ".join(choose.choices(names, k=400))), lexicon).signs
    print(f"  pace: {signs[-1].end / len(signs):.2f} s a sign")


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def main(folder):
    counted = 0
    for name, language in (("tsl-video", "zh"), ("asl-video", "en")):
        print(name)
        clips, pack = ROOT / "signs" / name, folder / name
        if not pack.exists():
            import_pack(clips, language, pack)
        start = time.process_time()
        lexicon = Lexicon([open_pack(pack)])
        print(f"  open: {(time.process_time() - start) * 1000:.0f} ms")
        takes = [recording.take for recording in lexicon.recordings]
        references = [Reference(clips / take.imported_from, take.frames) for take in takes]
        measure_tracking(lexicon, references, counted)
        measure_joins(lexicon, references)
        measure_live(lexicon)
        counted += len(takes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
