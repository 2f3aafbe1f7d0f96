"""Makes the checkout's own virtual environment, at the versions in the lock file."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
LOCK = ROOT / "deploy" / "requirements.lock"
# Without a wheel, pip would compile these for a long time, and then most likely fail.
COMPILED = "av,cryptography,llvmlite,numba,opencc,opencv-python-headless"
SYSTEMS = "64-bit Linux, Windows with an x64 Python, and macOS 15 or newer on Apple silicon"


def prepare(*, for_tests: bool) -> None:
    """Install what is missing. Once that is done, this needs no network."""
    if not (3, 11) <= sys.version_info < (3, 15):  # the lock's libraries have no wheels for others
        sys.exit(f"Handcast needs Python 3.11 to 3.14; this is {sys.version.split()[0]}")
    recipe = os.fsencode(ROOT) + LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamp = FOLDER / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if PYTHON.exists() and stamp.exists() and (not for_tests or stamp.read_text() == "test"):
        return
    print(f"Installing Handcast's libraries in {FOLDER}", file=sys.stderr)
    earlier = list(FOLDER.glob("installed-*"))
    versions = ["--constraint", LOCK, "--only-binary", COMPILED]
    pip = [PYTHON, "-m", "pip", "install", "--quiet", *versions]
    commands = [[*pip, "--editable", ".[test]" if for_tests else "."]]
    # An environment that has worked keeps its Python, whichever one runs this script.
    if not (earlier and PYTHON.exists()):
        commands.insert(0, [sys.executable, "-m", "venv", FOLDER])
    for command in commands:
        # Standard output belongs to `serve --json`.
        if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
            sys.exit(
                "The installation failed for the reason above; run this again to resume. "
                f"Its libraries exist for {SYSTEMS}."
            )
    for old in earlier:
        old.unlink()
    stamp.write_text("test" if for_tests else "run")
