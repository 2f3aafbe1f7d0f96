"""A real disk whose free room can be set to the page."""

import shutil
import subprocess
from contextlib import contextmanager

PAGE = 4096
_PLENTY = 2**30


class Disk:
    def __init__(self, root):
        self.root, self.home = root, root / "home"

    def used(self):
        return shutil.disk_usage(self.root).used

    def leave(self, room=_PLENTY):
        size = max(self.used() + room, PAGE)  # 0 would mean no limit
        subprocess.run(["mount", "-o", f"remount,size={size}", self.root], check=True)

    def restore(self, start):
        self.leave()
        shutil.rmtree(self.home, ignore_errors=True)
        shutil.copytree(start, self.home)

    def scratch_bytes(self):
        files = filter(lambda path: path.is_file(), self.root.rglob("*"))
        return sum(path.stat().st_size for path in files if "/.handcast-" in str(path))


@contextmanager
def small_disk(root):
    root.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={_PLENTY}", "tmpfs", root], check=True)
    try:
        yield Disk(root)
    finally:
        subprocess.run(["umount", "--lazy", root], check=True)
