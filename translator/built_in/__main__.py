"""Train the built-in models again, after a change to their pairs, a tagger or training."""

import gzip
import sys

from translator.built_in import LANGUAGES, built_in_pairs, model_path
from translator.model_file import dump_model
from translator.training import train

for code in sys.argv[1:] or LANGUAGES:
    model = train(built_in_pairs(code), code, cautious=True)
    model_path(code).write_bytes(gzip.compress(dump_model(model).encode(), mtime=0))
