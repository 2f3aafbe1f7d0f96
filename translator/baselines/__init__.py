"""The published model and IBM model 2, against which the default model is measured."""

from collections.abc import Sequence

from translator.alignment import Progress
from translator.errors import TranslatorError
from translator.model import Method, Model
from translator.pairs import Pair


def method_named(name: str) -> Method:
    try:
        return Method(name.strip().lower())
    except ValueError:
        raise TranslatorError(f"no method {name!r}; choose from {', '.join(Method)}") from None


def train_by(method: Method, pairs: Sequence[Pair], code: str, progress: Progress) -> Model:
    # The search imports this package, and training imports the search.
    from translator import training
    from translator.baselines import estimation

    trainers = {
        Method.PUBLISHED: estimation.train_published,
        Method.IBM2: estimation.train_ibm2,
    }
    return trainers.get(method, training.train)(pairs, code, progress)
