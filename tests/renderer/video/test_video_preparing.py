import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from renderer.canvas import FPS, HEIGHT
from renderer.drawing import Screen
from renderer.errors import RendererError
from renderer.lexicon import Lexicon
from renderer.packs.pack import Part, open_pack
from renderer.packs.preparing import prepare
from renderer.space import WRIST
from renderer.timeline import plan
from renderer.video.clips import read_pictures
from tests.benchmarks.joins import change_ratio, planned
from tests.renderer.filming import (
    SECONDS,
    STROKE,
    draw_signer,
    film,
    sentence,
    wrist_at,
    write_clip,
)
from tests.renderer.reference import Reference
from tests.shared_data import shared

STORED = Path(__file__).parents[1] / "packs"


@pytest.mark.parametrize(("rate", "size", "rotation"), [(15, (360, 480), 90), (50, (720, 540), 0)])
def test_a_clip_is_trimmed_to_its_sign_and_put_in_the_common_place(tmp_path, rate, size, rotation):
    made = prepare(film(tmp_path / "a.mp4", rate, size, rotation), None, tmp_path / "clip")
    footage, phases = made.footage, made.footage.phases
    assert (phases.rise, phases.rest + 1) == (0, footage.frames)
    assert sum(1 for _ in read_pictures(made.clip)) == footage.frames < 0.9 * SECONDS * FPS
    first, last = (round(time * FPS) - footage.trimmed for time in STROKE)
    assert 4 < phases.stroke_first <= first < last <= phases.stroke_last < footage.frames - 4
    true = [wrist_at((frame + footage.trimmed) / FPS) for frame in range(first, last)]
    assert np.linalg.norm(made.track["arms"][first:last, 0, WRIST] - true, axis=1).mean() < 0.2
    assert [left for _, left in footage.grid] == [None, None]
    assert [right % 5 for right, _ in footage.grid] == [1, 2]


def test_a_fade_is_left_out_and_a_hold_is_known(tmp_path):
    times = np.arange(round(SECONDS * FPS)) / FPS
    light = np.interp(times, [0, 0.3, SECONDS - 0.3, SECONDS], [0, 1, 1, 0])
    signers = (draw_signer(wrist_at(time, end=(-0.5, 0.3)), (320, 240)) for time in times)
    images = [(image * share).astype(np.uint8) for image, share in zip(signers, light, strict=True)]
    made = prepare(write_clip(tmp_path / "a.mp4", images), None, tmp_path / "clip")
    assert np.ptp([picture[:HEIGHT].mean() for picture in read_pictures(made.clip)]) < 5
    assert made.footage.phases.stroke_first > 4
    assert 18 <= np.count_nonzero(made.track["change"][10:-10] < 1) <= 32


def test_a_part_beyond_the_film_s_end_says_so(tmp_path):
    with pytest.raises(RendererError, match=r"ends before the sign at 60\.0 s"):
        prepare(film(tmp_path / "a.mp4"), Part(start=60, end=62), tmp_path / "clip")


def test_real_clips_read_as_one_brisk_sentence_with_their_strokes_whole(handcast, tmp_path):
    shared("signs/tracks/tsl-video")
    clips = sorted(shared("signs/tsl-video").glob("*.mp4"))[::33]
    for clip in clips:
        shutil.copy(clip, tmp_path)
    handcast.json("signs", "import", tmp_path, "--name", tmp_path / "pack", "--language", "en")
    pack = open_pack(tmp_path / "pack")
    for clip, take in zip(clips, pack.manifest.takes, strict=True):
        first, last = Reference(clip, sum(1 for _ in read_pictures(clip))).stroke()
        assert take.phases.stroke_first <= first - take.trimmed, clip
        assert take.phases.stroke_last >= last - take.trimmed, clip
    assert sum(bool(take.marks) for take in pack.manifest.takes) >= 10
    timeline = planned(Lexicon([pack]), range(len(clips)))
    assert timeline.frames / FPS / len(clips) < 1.8
    assert change_ratio(Screen().draw(timeline.shots)) < 3


def test_a_pack_of_each_released_format_plays_beside_the_others():
    lexicon = Lexicon([open_pack(folder) for folder in sorted(STORED.iterdir())])
    names = [recording.take.names[0].replace(" ", "_") for recording in lexicon.recordings]
    timeline = plan([sentence(" ".join(names))], lexicon)
    assert [sign.source for sign in timeline.signs] == ["video", "video", "pose"]
    assert sum(1 for _ in Screen().draw(timeline.shots)) == timeline.frames
    second = lexicon.packs[1].manifest
    assert (second.version, second.priority, second.credit) == (2, 3, "Handcast")
    assert [(take.aliases, take.region) for take in second.takes] == [
        (("揮手",), "south"),
        ((), ""),
    ]


@pytest.mark.parametrize(
    "damage", [{"look": [1e308] * 15}, {"marks": [[0, 0, 10**30, 9]]}, np.inf, np.nan, -5.0]
)
def test_impossible_values_in_a_pack_are_refused(tmp_path, damage):
    folder = shutil.copytree(STORED / "version-2", tmp_path / "pack")
    if isinstance(damage, dict):
        record = json.loads((folder / "pack.json").read_bytes())
        record["takes"][0] |= damage
        (folder / "pack.json").write_text(json.dumps(record))
    else:
        tracks = np.load(folder / "tracks.npy")
        tracks["change" if damage < 0 else "arms"][3] = damage
        np.save(folder / "tracks.npy", tracks)
    with pytest.raises(RendererError, match="damaged sign pack"):
        open_pack(folder)
