"""What Prometheus reads. No label names a room, since its name is the key to it."""

from prometheus_client import Counter, Gauge, Histogram

_STAGES = Histogram(
    "handcast_stage_seconds",
    "The delay that each stage adds",
    ["stage"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16),
)
RECOGNITION = _STAGES.labels("recognition")  # the step that finishes a sentence
TRANSLATION = _STAGES.labels("translation")
BACKLOG = _STAGES.labels("backlog")  # from a sentence's caption until its turn comes
DRAWING = _STAGES.labels("drawing")  # a fragment, with its encoding
SENDING = _STAGES.labels("sending")  # a message, to all of a room's viewers

SENTENCES = Counter("handcast_sentences", "Sentences, by what became of them", ["outcome"])
DROPPED = Counter("handcast_dropped_viewers", "Viewers dropped for not reading")
VIEWERS = Gauge("handcast_viewers", "Viewers connected to this process")
ROOMS = Gauge("handcast_rooms", "Open rooms")
LISTENING = Gauge("handcast_listening_rooms", "Rooms whose speech a neural model is following")
BEHIND = Gauge("handcast_behind_seconds", "How far the most delayed room's signer lags")
