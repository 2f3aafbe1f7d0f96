"""Arms, sleeves and hands, added to a drawn person."""

import numpy as np

from renderer.tracking.training.body import Person
from renderer.tracking.training.chance import Chance, Vector, filled
from renderer.tracking.training.painting import Camera
from renderer.tracking.training.posing import Arm, hand_joints
from renderer.tracking.training.solids import FOREARM, HAND, UPPER_ARM, Relief

# Along the arm, 0 is the shoulder, 1 the elbow and 2 the wrist.
_STATIONS = np.array([0, 0.3, 0.65, 1, 1.3, 1.65, 2])
_ARM_RADII = np.array([0.118, 0.13, 0.12, 0.102, 0.108, 0.088, 0.066])
_FINGER_RADII = np.array([0.085, 0.066, 0.053, 0.047, 0.04])  # in hand lengths


def add_arm(chance: Chance, relief: Relief, person: Person, camera: Camera, arm: Arm) -> Vector:
    """Returns the pixels of elbow, wrist and palm centre."""
    other = int(arm.side > 0)
    joints = np.array([arm.shoulder, arm.elbow, arm.wrist])

    def balls(stations: Vector, extra: Vector | float = 0.0) -> Vector:
        radii = np.interp(stations, _STATIONS, _ARM_RADII) * person.girth + extra
        weights = np.maximum(1 - np.abs(stations.clip(max=2)[:, None] - np.arange(3)), 0)
        return camera.project(weights @ joints, radii)

    bare = _chained(balls(_STATIONS))
    relief.add_limbs(bare[:3], UPPER_ARM + other, person.skin)
    relief.add_limbs(bare[3:], FOREARM + other, person.skin)
    if person.sleeve:
        # A sleeve slides back from a raised hand.
        end = person.sleeve - chance.random() ** 2 * (0.3 if arm.wrist[1] < 0.3 else 0.15)
        stations = np.append(_STATIONS[end - 0.15 > _STATIONS], end)
        lumps = person.looseness * np.abs(1 + chance.vector(*[0.35] * len(stations))) + 0.006
        lumps[0] = 0.01
        if person.sleeve < 1:  # short sleeves flare
            lumps += stations * person.looseness * 1.5
        sleeve = _chained(balls(stations, lumps))
        cloth = person.cloth[:: chance.choice((-1, 1))].copy()
        relief.add_limbs(sleeve[:3], UPPER_ARM + other, cloth, cut=len(sleeve) <= 3)
        relief.add_limbs(sleeve[3:], FOREARM + other, cloth, cut=True)
    if chance.happens(0.05):  # a watch or a cuff
        band = _chained(balls(np.array([1.88, 1.89]), 0.012))
        relief.add_limbs(band, FOREARM + other, filled(chance.colour()), cut=True)

    length = person.build.hand
    hand = hand_joints(chance, arm, length)
    thickness = length * chance.uniform(0.9, 1.25)
    skin = person.skin
    if chance.happens(0.2):  # palms are paler, and hands nearer the lamp
        paleness = chance.uniform(0, 0.25)
        skin = filled(person.tone * (1 - paleness) + paleness * np.array([245, 190, 175]))
    fingers = _chained(camera.project(hand, _FINGER_RADII * thickness))
    relief.add_limbs(fingers.reshape(-1, 2, 4), HAND + other, skin)
    palm = arm.wrist + arm.pointing * length * 0.36
    return camera.project(np.array([arm.elbow, arm.wrist, palm]))[:, :2]


def _chained(balls: Vector) -> Vector:
    return np.stack([balls[..., :-1, :], balls[..., 1:, :]], axis=-2)
