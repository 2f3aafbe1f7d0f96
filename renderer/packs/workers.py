"""Work on many recordings, shared out among the cores. A bad one does not stop the others."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from renderer.errors import RendererError

Progress = Callable[[range, str], Iterable[int]]
Job = TypeVar("Job")
Result = TypeVar("Result")
_MAX_WORKERS = 8


def attempt_each(
    work: Callable[[Job], Result], jobs: Sequence[Job], progress: Progress, description: str
) -> dict[Job, Result | RendererError]:
    """Each job's result or its error."""

    def attempt(job: Job) -> Result | RendererError:
        try:
            return work(job)
        except RendererError as error:
            return RendererError(str(error))  # its traceback would keep the clip's pictures

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_WORKERS))
    try:
        results = pool.map(attempt, jobs)
        return {jobs[number]: next(results) for number in progress(range(len(jobs)), description)}
    finally:
        pool.shutdown(cancel_futures=True)
