"""Clips of a drawn signer, whose wrist is known at every moment."""

import io

import av
import cv2
import numpy as np

from translator.utterance import Sign, Utterance

SECONDS = 2.6
STROKE = (0.9, 1.7)
_REST = np.array([-0.62, 1.45])
_SKIN, _SHIRT, _BACKCLOTH = (225, 175, 145), (40, 60, 140), (70, 100, 85)


def wrist_at(time, start=(-0.5, 0.3), end=(-0.1, 0.3)):
    """In shoulder widths: rest, a rise, a stroke from `start` to `end`, a fall, rest."""
    times = [0, 0.5, STROKE[0], STROKE[1], 2.1, SECONDS]
    step = np.interp(time, times, range(len(times)))
    eased = int(step) + (1 - np.cos(step % 1 * np.pi)) / 2
    places = np.array([_REST, _REST, start, end, _REST, _REST])
    return np.array([np.interp(eased, range(len(times)), axis) for axis in places.T])


def draw_signer(wrist, size=(640, 480)):
    """The shoulders are a third of the picture's height apart, and 0.42 of the way down."""
    image = np.full((size[1], size[0], 3), _BACKCLOTH, np.uint8)
    unit = size[1] / 3

    def at(point):
        return round(size[0] / 2 + point[0] * unit), round(size[1] * 0.42 + point[1] * unit)

    def limb(first, second, colour, width):
        cv2.line(image, at(first), at(second), colour, round(width * unit), cv2.LINE_AA)

    torso = [(-0.15, -0.25), (0.15, -0.25), (0.5, -0.1), (0.5, 2), (-0.5, 2), (-0.5, -0.1)]
    cv2.fillPoly(image, [np.array([at(corner) for corner in torso])], _SHIRT)
    limb((0, -0.5), (0, -0.28), _SKIN, 0.24)
    cv2.ellipse(image, at((0, -0.6)), (round(unit / 4), round(unit / 3)), 0, 0, 360, _SKIN, -1)
    for side, joint in ((1, _REST * [-1, 1]), (-1, wrist)):
        limb((side * 0.09, -0.66), (side * 0.1, -0.66), (40, 30, 30), 0.04)
        elbow = np.array([side * 0.64, 0.8])
        pointing = (joint - elbow) / np.linalg.norm(joint - elbow)
        limb((side * 0.48, 0), elbow, _SHIRT, 0.24)
        limb(elbow, joint, _SHIRT, 0.22)
        limb(joint + pointing * 0.09, joint + pointing * 0.33, _SKIN, 0.2)
    return image


def write_clip(path, images, rate=30, rotation=0, times=None, sound_seconds=0):
    """`times` gives a variable frame rate; `rotation` stores the frames on their side."""
    path.parent.mkdir(parents=True, exist_ok=True)
    images = [np.ascontiguousarray(np.rot90(image, -rotation // 90)) for image in images]
    with av.open(str(path), "w", options={"movflags": "faststart"}) as container:
        stream = container.add_stream("libx264", rate, options={"preset": "ultrafast"})
        stream.height, stream.width = images[0].shape[:2]
        if rotation:
            stream.set_display_rotation(rotation)
        if sound_seconds:
            sound = container.add_stream("aac", 8000)
            silence = np.zeros((1, 8000 * sound_seconds), np.float32)
            block = av.AudioFrame.from_ndarray(silence, "fltp", "mono")
            block.rate, block.pts = 8000, 0
            container.mux(sound.encode(block) + sound.encode(None))
        for number, image in enumerate(images):
            frame = av.VideoFrame.from_ndarray(image, format="rgb24")
            frame.pts = number if times is None else round(times[number] * rate)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def film(path, rate=30, size=(320, 240), rotation=0, span=(0, SECONDS), **stroke):
    times = np.arange(round(span[0] * rate), round(span[1] * rate)) / rate
    images = [draw_signer(wrist_at(time, **stroke), size) for time in times]
    return write_clip(path, images, rate, rotation)


def blank_clip(path, frames=9):
    return write_clip(path, [np.full((48, 64, 3), 90, np.uint8)] * frames)


def sentence(glosses, markers=()):
    """A comma after a gloss ends a clause."""
    signs = (Sign(word.rstrip(","), ends_clause=word.endswith(",")) for word in glosses.split())
    return Utterance(glosses, tuple(signs), tuple(markers))


def decode(video):
    """The RGB frames of a file, or of its bytes."""
    with av.open(io.BytesIO(video) if isinstance(video, bytes) else str(video)) as container:
        return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]
