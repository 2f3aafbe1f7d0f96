"""Each queue's bound and overflow rule."""

import asyncio

import pytest

from streamer.microphone.source import MAX_QUEUED_BLOCKS, Capture
from streamer.viewers import HISTORY_MESSAGES, Audience
from tests.streamer.serving import watching


async def test_the_history_forgets_its_oldest():
    audience = Audience(b"init")
    for number in range(HISTORY_MESSAGES + 7):
        audience.record("rejected", number)
    with watching(audience, history=True) as viewer:
        await viewer.get()
        assert await viewer.get() == '{"type": "rejected", "sentence": 7}'


async def test_a_full_capture_drops_its_oldest_and_says_so():
    capture = Capture()
    for block in [b"old", *[b"x"] * MAX_QUEUED_BLOCKS]:
        capture.put(block)
    await asyncio.sleep(0)
    assert await capture.take() == (b"x" * MAX_QUEUED_BLOCKS, True, False)
    capture.put(b"y")
    assert await capture.take() == (b"y", False, False)


async def test_sound_lost_by_the_driver_is_not_passed_over():
    capture = Capture()
    capture.put(b"y", after_gap=True)
    assert await capture.take() == (b"y", True, False)


async def test_a_busy_recogniser_still_gets_all_that_was_said_before_the_mute():
    capture = Capture()
    for block, muted in (b"do ", False), (b"not", False), (b"aside", True), (b"next", False):
        capture.put(block, muted=muted)
    taken = [await capture.take() for _ in range(3)]
    assert [(each.pcm, each.muted) for each in taken] == [
        (b"do not", False),
        (b"aside", True),
        (b"next", False),
    ]


@pytest.mark.parametrize("turns", range(6))
async def test_listening_can_be_stopped_just_as_sound_comes(turns):
    async def listen():
        while True:
            await capture.take()

    capture = Capture()
    listening = asyncio.create_task(listen())
    await asyncio.sleep(0.001)
    capture.put(b"x")
    for _ in range(turns):
        await asyncio.sleep(0)
    listening.cancel()
    for _ in range(10):
        await asyncio.sleep(0)
    assert listening.cancelled()
