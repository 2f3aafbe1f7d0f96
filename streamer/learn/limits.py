"""What a visitor with no secret may ask of the machine."""

TEXT_CHARACTERS = 200
QUERY_CHARACTERS = 60
TRANSLATIONS = 5
PAGE_ENTRIES = 24
VIDEO_SECONDS = 60
SPEECH_SECONDS = 15
SPEECH_RATE = 192_000  # Hz
UPLOAD_SECONDS = 30.0

# Of the whole server, not of an address: a class shares one. Each counts the job under way.
LOOK_UPS = 64  # translations and searches
SLOW_JOBS = 12  # videos and recognitions
RECORDINGS = 12  # held in memory, from their first byte until they are recognised

CACHE_BYTES = 32 * 2**20
CACHE_SECONDS = 600.0
