"""What one studio may be asked to take."""

from translator.planning.choices import MAX_SIGNS

UPLOAD_BYTES = 256 * 2**20
UPLOADS = 4  # at once, in the whole server
UPLOAD_STALL_SECONDS = 60.0
PIXELS = 4096 * 2304
SIGNS = MAX_SIGNS  # in one recording
ALIASES = 30
GLOSS_CHARACTERS = 60
TEXT_CHARACTERS = 500
PLAN_CHARACTERS = 50_000
SPEECH_SECONDS = 10

LANGUAGES = 50
ITEMS = 20_000  # of a language's recordings, and of its corrections
UNDO_STEPS = 200
JOBS = 32  # waiting for each of the studio's threads
