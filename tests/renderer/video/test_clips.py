import numpy as np
import pytest

from renderer.canvas import FPS, HEIGHT, WIDTH
from renderer.errors import RendererError
from renderer.imaging import to_image
from renderer.video.clips import check_whole, read_pictures
from tests.renderer.filming import write_clip


def ramp(times, size=(64, 48)):
    """Pictures whose brightness tells their time."""
    return [np.full((size[1], size[0], 3), round(20 + 100 * time), np.uint8) for time in times]


def times_shown(path, first=0):
    middles = [
        to_image(p).getpixel((WIDTH // 2, HEIGHT // 2))[1] for p in read_pictures(path, first)
    ]
    return (np.array(middles) - 20) / 100


@pytest.mark.parametrize(("rate", "ending"), [(15, "mp4"), (24, "mkv"), (30, "mov"), (60, "mp4")])
def test_any_frame_rate_plays_at_its_true_speed(tmp_path, rate, ending):
    path = write_clip(tmp_path / f"a.{ending}", ramp(np.arange(2 * rate) / rate), rate)
    assert times_shown(path) == pytest.approx(np.arange(2 * FPS) / FPS, abs=0.07)
    assert list(times_shown(path, 25)) == list(times_shown(path)[25:])


def test_a_variable_frame_rate_plays_at_its_true_speed(tmp_path):
    times = np.r_[np.arange(60) / 60, 1 + np.arange(20) / 20]
    shown = times_shown(write_clip(tmp_path / "a.mp4", ramp(times), 60, times=times))
    assert shown[:58] == pytest.approx(np.arange(58) / FPS, abs=0.07)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("size", [(90, 160), (320, 180), (1282, 722)])
def test_the_whole_picture_is_shown_upright_and_in_proportion(tmp_path, size, rotation):
    image = np.full((size[1], size[0], 3), 120, np.uint8)
    image[: size[1] // 4, : size[0] // 4] = (250, 30, 30)
    path = write_clip(tmp_path / "a.mp4", [image] * 2, rotation=rotation)
    shown = np.asarray(to_image(next(read_pictures(path))))
    rows, columns = np.nonzero(shown[..., 0] > 60)
    width, height = np.ptp(columns) + 1, np.ptp(rows) + 1
    assert width == WIDTH or height == HEIGHT
    assert width / height == pytest.approx(size[0] / size[1], rel=0.02)
    assert shown[rows.min() + 9, columns.min() + 9] == pytest.approx([250, 30, 30], abs=8)


@pytest.mark.parametrize("sound_seconds", [0, 4])
@pytest.mark.parametrize("ending", ["mp4", "mkv", "avi", "flv"])
def test_half_a_file_is_refused_and_a_whole_one_is_not(tmp_path, ending, sound_seconds):
    noise = np.random.default_rng(0).integers(0, 255, (60, 48, 64, 3), np.uint8)
    path = write_clip(tmp_path / f"a.{ending}", noise, sound_seconds=sound_seconds)
    check_whole(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(RendererError, match="cut short"):
        check_whole(path)


@pytest.mark.parametrize("ending", ["mp4", "mkv", "avi", "ts", "mpg", "flv"])
def test_a_late_part_of_a_long_film_is_the_same_as_when_read_from_the_start(tmp_path, ending):
    path = write_clip(tmp_path / f"a.{ending}", ramp(np.arange(600) % 50 / 25), 25)
    whole = list(read_pictures(path))
    assert np.array_equal(list(read_pictures(path, 640)), whole[640:])
