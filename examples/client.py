"""Speaks into a Handcast room, and watches it. It needs only `pip install websockets`.

handcast serve --links-file links.json
python client.py links.json --text 我明天去學校 --video signs.mp4
python client.py links.json --wav speech.wav
python client.py links.json    # only watch, until Ctrl-C
"""

import argparse
import asyncio
import json
import os
import sys
import wave
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

BLOCK_SECONDS = 0.1
FIRST_ANSWER_SECONDS = 60  # the server may still be loading its speech model
QUIET_SECONDS = 3  # after the last answer, since a recording may hold any number of sentences


async def send_wav(socket: ClientConnection, path: str) -> None:
    """At the pace of speech: a signer that is given a whole lesson at once skips most of it."""
    with wave.open(path) as sound:
        if sound.getsampwidth() != 2:
            raise wave.Error("its samples are not of 16 bits")
        rate, channels = sound.getframerate(), sound.getnchannels()
        await socket.send(json.dumps({"type": "audio", "rate": rate, "channels": channels}))
        while block := sound.readframes(round(rate * BLOCK_SECONDS)):
            await socket.send(block)
            await asyncio.sleep(BLOCK_SECONDS)
    await socket.send(json.dumps({"type": "end"}))


class Viewer:
    def __init__(self) -> None:
        self.has_answer = self.is_signing = False
        self.news = asyncio.Event()

    async def follow(self, socket: ClientConnection, video_path: Path) -> None:
        with video_path.open("wb", buffering=0) as video:
            async for message in socket:
                if isinstance(message, bytes):
                    video.write(message)  # joined in order, the fragments are an MP4 file
                else:
                    self.show(json.loads(message))
        raise ConnectionError("the server closed the connection")

    def show(self, event: dict) -> None:
        match event:
            case {"type": "error", "message": message}:
                raise ConnectionError(message)
            case {"type": "caption", "final": True, "text": text}:
                print("caption", text, sep="\t", flush=True)
            case {"type": "sign", "gloss": gloss, "source": source}:
                print("sign", gloss, source, sep="\t", flush=True)
                self.is_signing = True
            case {"type": "skipped" | "rejected" as kind}:
                print(kind, event.get("text", ""), sep="\t", flush=True)
            case {"type": "idle"}:
                self.is_signing = False
        self.has_answer |= "sentence" in event
        self.news.set()

    async def wait_for_rest(self) -> None:
        while True:
            self.news.clear()
            patience = QUIET_SECONDS if self.has_answer else FIRST_ANSWER_SECONDS
            try:
                async with asyncio.timeout(None if self.is_signing else patience):
                    await self.news.wait()
            except TimeoutError:
                return


async def speak(url: str, viewer: Viewer, text: str | None, wav: str | None) -> None:
    async with connect(url) as socket, asyncio.TaskGroup() as group:
        refusals = group.create_task(viewer.follow(socket, Path(os.devnull)))
        if wav:
            await send_wav(socket, wav)
        else:
            await socket.send(json.dumps({"type": "text", "text": text}))
        await viewer.wait_for_rest()
        refusals.cancel()


async def visit(links: dict[str, str], options: argparse.Namespace) -> None:
    viewer = Viewer()
    async with connect(links["watch_url"]) as socket, asyncio.TaskGroup() as group:
        watching = group.create_task(viewer.follow(socket, options.video))
        if options.text is not None or options.wav:
            await speak(links["speak_url"], viewer, options.text, options.wav)
            watching.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(description="Speak into a Handcast room, and watch it.")
    parser.add_argument("links", type=Path, help="the file from `handcast serve --links-file`")
    said = parser.add_mutually_exclusive_group()
    said.add_argument("--text", help="a sentence to sign")
    said.add_argument("--wav", help="a 16-bit WAV file of speech")
    parser.add_argument("--video", type=Path, default=os.devnull, help="the MP4 file to write")
    options = parser.parse_args()
    try:
        asyncio.run(visit(json.loads(options.links.read_bytes()), options))
    except* KeyboardInterrupt:
        pass
    except* (OSError, EOFError, ValueError, wave.Error, WebSocketException) as failure:
        while isinstance(failure, ExceptionGroup):
            failure = failure.exceptions[0]
        is_sound = isinstance(failure, wave.Error | EOFError)
        sys.exit(f"{options.wav}: not a 16-bit WAV file: {failure}" if is_sound else str(failure))


if __name__ == "__main__":
    main()
