"""Whether anybody spoke. Given noise, Whisper writes "Thank you" with confidence."""

import numpy as np
from scipy.special import logit

from recognizer.models.whisper import Encoded, Whisper
from recognizer.speech import Speech

# Neither witness is enough alone. The line between them parts 700 single words and digit strings
# from what woke the voice detector in six recorded noises, hum and a tune.
_WHISPER_WEIGHT, _THRESHOLD = 7.5, -3.9
_SYLLABLE_CHUNKS = 5


def presence(speech: Speech, whisper: Whisper, sound: Encoded) -> float:
    """Positive if somebody spoke. Near zero, it is in doubt."""
    margin = float(logit(np.sort(speech.voicing)[-_SYLLABLE_CHUNKS:].mean())) - _THRESHOLD
    if margin > _WHISPER_WEIGHT:
        return margin
    return margin - _WHISPER_WEIGHT * whisper.no_speech(sound)


def is_spoken(speech: Speech, whisper: Whisper) -> bool:
    return presence(speech, whisper, whisper.encode(speech.samples)) > 0
