import struct

import numpy as np
import pytest
from pose_format import Pose, PoseHeader
from pose_format.numpy import NumPyPoseBody
from pose_format.pose_header import PoseHeaderComponent, PoseHeaderDimensions
from pose_format.pose_visualizer import PoseVisualizer
from pose_format.utils.openpose import OpenPose_Components
from pose_format.utils.openpose_135 import OpenPose_Components as OpenPose135

from renderer.errors import RendererError
from renderer.poses.hands import length
from renderer.poses.reading import read_pose
from renderer.poses.rest import REST
from renderer.poses.skeleton import COMPONENTS, FACE, FACE_POINTS, HANDS, SHOULDERS, WRISTS
from renderer.poses.writing import to_pose, write_pose
from renderer.space import to_canvas
from tests.renderer.poses.acting import act, acted, save, store

RIGHT = HANDS[0]
STROKE = slice(28, 50)
TRUTH = acted(curls=(1, 0, 0, 1, 1))


@pytest.fixture
def path(tmp_path):
    return store(tmp_path / "sign.pose", TRUTH)


def error(landmarks, truth=TRUTH):
    return length((landmarks - truth)[STROKE, RIGHT, :2]).max()


def save_as(path, components, pixels, size=(640, 480)):
    header = PoseHeader(0.2, PoseHeaderDimensions(*size), components)
    return save(path, Pose(header, NumPyPoseBody(30, pixels[:, None], pixels[:, None].any(-1) * 1)))


@pytest.mark.parametrize(
    ("fps", "size"), [(30, (640, 480)), (25, (1920, 1080)), (60, (360, 640)), (15, (320, 240))]
)
def test_any_rate_and_picture_give_the_same_sign(tmp_path, fps, size):
    posed = read_pose(act(tmp_path / "a.pose", fps=fps, size=size, curls=(1, 0, 0, 1, 1)))
    assert (posed.landmarks.shape, posed.landmarks.dtype) == (TRUTH.shape, np.float32)
    assert error(posed.landmarks) < 0.03
    np.testing.assert_allclose(posed.landmarks[[0, -1]], [REST, REST], atol=0.005)
    assert (posed.left_handed, posed.problems) == (False, ())


def test_a_truncated_rate_is_restored(tmp_path):
    frames = np.repeat(TRUTH[40:41], 240, axis=0)
    assert len(read_pose(store(tmp_path / "a.pose", frames, fps=23)).landmarks) == 300


def test_a_span_is_cut_out_and_may_overrun(path):
    part = read_pose(path, 1.0, 9.0).landmarks
    assert len(part) == len(TRUTH) - 30
    np.testing.assert_allclose(part[:20, RIGHT, :2], TRUTH[30:50, RIGHT, :2], atol=0.02)
    assert len(read_pose(path, 1.0, 1.5, max_seconds=1).landmarks) == 15


def test_a_left_hander_is_recognised_and_not_mirrored(tmp_path):
    posed = read_pose(act(tmp_path / "a.pose", left=True))
    assert posed.left_handed
    assert posed.landmarks[40, WRISTS[1], 1] == pytest.approx(0.3, abs=0.02)


@pytest.mark.parametrize(
    ("scale", "shift", "size"),
    [
        ((1 / 640, 1 / 480, 1), 0, (640, 480)),  # 0 to 1
        ((1 / 640, 1 / 480, 1), 0, (1, 1)),  # and the picture's shape unknown
        ((500 / 640, 500 / 480, 1), 0, (500, 500)),  # squeezed into a square
        ((1, 1, 640), 0, (640, 480)),  # z in pixels
        ((1.3, 1.3, 1.3), 250, (500, 500)),  # moved and scaled, as in spoken-to-signed
        ((1 / 150, 1 / 150, 1 / 150), (-2.13, -1.15, 0), (640, 480)),  # Pose.normalize()
        ((-1, 1, 1), (640, 0, 0), (640, 480)),  # flipped after tracking
    ],
)
def test_units_do_not_matter(path, scale, shift, size):
    plain = read_pose(path).landmarks
    pose = Pose.read(path.read_bytes())
    read = read_pose(
        save_as(path, pose.header.components, pose.body.data[:, 0] * scale + shift, size)
    )
    assert length(read.landmarks - plain)[STROKE].max() < 0.03
    assert any("stretched" in problem for problem in read.problems) == (
        size[0] == size[1] and scale[0] != scale[1]
    )


def test_full_holistic_without_a_mesh_takes_the_head_from_the_eyes(tmp_path):
    body = ["NOSE", "LEFT_EYE", "RIGHT_EYE", *COMPONENTS["POSE_LANDMARKS"]]
    names = {"POSE_WORLD_LANDMARKS": body, "POSE_LANDMARKS": body}
    names |= {name: COMPONENTS[name] for name in list(COMPONENTS)[2:]}
    components = [PoseHeaderComponent(n, list(p), [], [(0, 0, 0)], "XYC") for n, p in names.items()]
    eyes = [TRUTH[:, FACE_POINTS[f"{side} eye"]].mean(1) for side in ("left", "left", "right")]
    eyes = np.stack(eyes, axis=1)
    eyes[STROKE, :, 0] += 0.1
    points = [np.ones((len(TRUTH), 11, 3)), eyes, TRUTH[:, :8], TRUTH[:, FACE.stop :]]
    posed = read_pose(save_as(tmp_path / "a.pose", components, to_canvas(np.hstack(points))))
    assert error(posed.landmarks) < 0.05
    assert (posed.landmarks[40] - REST)[FACE, 0].mean() == pytest.approx(0.1, abs=0.01)
    assert [problem.split(",")[0] for problem in posed.problems] == [
        "it has no face",
        "it has no depth",
    ]


@pytest.mark.parametrize("components", [OpenPose_Components, OpenPose135])
def test_openpose_layouts(tmp_path, components):
    frames = TRUTH.copy()
    frames[STROKE, FACE_POINTS["left brow"], 1] -= 0.03
    names = [name for component in components for name in component.points]
    pixels = np.zeros((len(frames), len(names), 2))
    for point, name in enumerate(COMPONENTS["POSE_LANDMARKS"]):
        pixels[:, names.index(name[0] + name.split("_")[1].title())] = to_canvas(frames[:, point])
    lines = FACE_POINTS
    face = np.r_[
        lines["oval"][np.linspace(28, 8, 17).round().astype(int)],
        lines["right brow"][:5],
        lines["left brow"][4::-1],
        [lines["lips"][5]] * 9,  # the nose
        lines["right eye"][[0, 3, 5, 8, 11, 13]],
        lines["left eye"][[8, 5, 3, 0, 13, 11]],
        lines["lips"][[0, 2, 4, 5, 6, 8, 10, 12, 14, 15, 16, 18]],
        lines["mouth"][[0, 3, 5, 7, 10, 13, 15, 17]],
    ]
    if len(components) == 1:
        places = np.r_[65:133, 25:65]
        ours = np.r_[face, HANDS[1].start + 1 : RIGHT.start, RIGHT.start + 1 : RIGHT.stop]
    else:
        places, ours = np.r_[25:93, 95:137], np.r_[face, FACE.stop : RIGHT.stop]
    pixels[:, places] = to_canvas(frames[:, ours])
    landmarks = read_pose(save_as(tmp_path / "a.pose", components, pixels)).landmarks
    assert error(landmarks) < 0.05
    np.testing.assert_allclose(landmarks[40, FACE], frames[40, FACE], atol=0.008)
    hand = landmarks[40, RIGHT]
    assert hand[16, 2] < hand[13, 2] - 0.03  # a closed finger is in front of its palm


def test_the_signer_is_followed_among_people_who_change_places_in_the_list(tmp_path):
    bystander = np.broadcast_to(REST * 1.2 + [1.6, 0, 0], TRUTH.shape)
    people = np.stack([bystander, TRUTH], axis=1)
    people[35:45] = people[35:45, ::-1]
    assert error(read_pose(store(tmp_path / "a.pose", people)).landmarks) < 0.03


def test_what_we_write_is_read_back_and_drawn_by_pose_format(path):
    write_pose(path, TRUTH)
    np.testing.assert_allclose(read_pose(path).landmarks, TRUTH, atol=1e-5)
    pose = Pose.read(path.read_bytes())
    np.testing.assert_allclose(pose.body.data[:, 0, :, :2], to_canvas(TRUTH), atol=1e-3)
    image = next(PoseVisualizer(to_pose(TRUTH[40:41])).draw())
    assert (image.shape, pose.body.fps) == ((480, 640, 3), 30)
    for limb in (SHOULDERS, (RIGHT.start + 5, RIGHT.start + 6)):
        x, y = to_canvas(TRUTH[40, list(limb)].mean(axis=0)).round().astype(int)
        assert image[y, x].min() < 200


def as_version_1(content, frames=78):
    body = len(content) - len(TRUTH) * len(REST) * 16
    counts = struct.pack("<HHH", 30, frames, 1)
    return struct.pack("<f", 0.1) + content[4 : body - 10] + counts + content[body:]


def test_version_1_is_read(path):
    path.write_bytes(as_version_1(path.read_bytes()))
    assert error(read_pose(path).landmarks) < 0.03


def without(points):
    frames = TRUTH.copy()
    frames[:, points] = np.nan
    return frames


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_bytes(b""), "not a .pose file"),
        (lambda path: path.write_text("gloss,path\n" * 50), "not a .pose file"),
        (lambda path: path.write_bytes(path.read_bytes()[:300]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:-9]), "holds 77 of 78 frames"),
        (lambda path: path.write_bytes(as_version_1(path.read_bytes(), 99)), "holds 78 of 99"),
        (lambda path: store(path, TRUTH, fps=0), "0 frames a second"),
        (lambda path: store(path, TRUTH, fps=np.nan), "nan frames a second"),
        (lambda path: store(path, TRUTH[:5]), "lasts 0.17 s"),
        (lambda path: store(path, np.tile(TRUTH, (2, 1, 1)), fps=5), "the limit is 30 s"),
        (lambda path: store(path, np.stack([TRUTH[:9]] * 17, axis=1)), "17 people"),
        (lambda path: store(path, without(0)), "no shoulders"),
        (lambda path: store(path, TRUTH * 0), "no shoulders"),
        (lambda path: store(path, without(slice(FACE.stop, None))), "no hand"),
    ],
)
def test_an_unusable_file_gets_one_line(path, spoil, cause):
    spoil(path)
    with pytest.raises(RendererError, match=cause) as caught:
        read_pose(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert "\n" not in str(caught.value)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(40))
def test_damage_gives_finite_landmarks_or_a_refusal(path, seed):
    random = np.random.default_rng(seed)
    frames = TRUTH[random.integers(40) :][: random.integers(6, 60)].copy()
    for part in (*HANDS, FACE, *range(8)):
        hit = random.random(len(frames)) < random.choice([0, 0.1, 0.5, 0.9])
        frames[hit, part] *= random.choice([np.nan, np.nan, 0, -1, 3, 1e20])
    frames += random.normal(0, random.choice([0, 0.01, 0.2]), frames.shape)
    content = np.fromfile(store(path, frames, random.choice([8, 25, 30])), np.uint8)
    if seed % 4 == 0:
        content[random.integers(0, 4000, 4)] = random.integers(0, 256, 4)
    content.tofile(path)
    try:
        landmarks = read_pose(path).landmarks
    except RendererError:
        return
    assert np.abs(landmarks).max() < 5
