"""Whether anybody spoke. Given noise, Whisper writes "Thank you" with confidence."""

import numpy as np
from scipy.special import logit

from recognizer.models.whisper import Encoded, Whisper
from recognizer.speech import Speech

# Neither witness is enough alone. The line between them parts 700 single words and digit strings
# from what woke the voice detector in kitchen and street noise, hum and a tune.
_WHISPER_WEIGHT, _THRESHOLD = 7.5, -4.3
_SYLLABLE_CHUNKS = 5


def is_spoken(speech: Speech, whisper: Whisper, sound: Encoded) -> bool:
    odds = float(logit(np.sort(speech.voicing)[-_SYLLABLE_CHUNKS:].mean()))
    if odds > _THRESHOLD + _WHISPER_WEIGHT:
        return True
    return odds > _THRESHOLD + _WHISPER_WEIGHT * whisper.no_speech(sound)
