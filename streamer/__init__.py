"""The shell around the three stages: pipeline, sockets, pages and command line."""

import os

# By name, since importing numba is slow and most commands never do.
os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = ",".join(
    f"streamer.kernel_cache.{name}" for name in ("InChosenFolder", "BesideSource", "InUsersCache")
)
