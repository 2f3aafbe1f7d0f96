"""Libraries that have no command, as the smallest programs that do a row's job.

Run as a file, so that they load nothing of Handcast's.
"""

import sys
import wave
from pathlib import Path


def _pcm(path):
    with wave.open(path) as file:
        return file.readframes(file.getnframes())


def pocketsphinx(sound, grammar=None):
    from pocketsphinx import Decoder, Segmenter

    decoder = Decoder(loglevel="FATAL", **({"jsgf": grammar, "bestpath": False} if grammar else {}))
    with Path(sound).open("rb") as file:
        file.seek(44)  # the header
        for speech in Segmenter().segment(file):
            decoder.start_utt()
            decoder.process_raw(speech.pcm, full_utt=True)
            decoder.end_utt()
            print(decoder.hyp() and decoder.hyp().hypstr)


def _features(path):
    import numpy as np
    from python_speech_features import mfcc

    return mfcc(np.frombuffer(_pcm(path), "<i2"))


def templates(takes, output):
    import numpy as np

    rows = [line.split("\t") for line in Path(takes).read_text().splitlines()]
    np.savez(output, *[_features(path) for path, _ in rows])


def dtaidistance(stored, *sounds):
    """Each sound's nearest template."""
    import numpy as np
    from dtaidistance.dtw_ndim import distance_fast

    known = list(np.load(stored).values())
    for frames in map(_features, sounds):
        print(np.argmin([distance_fast(frames, template) for template in known]))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
