"""Commands that put things right, written for this system and this installation."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib import metadata
from pathlib import Path

# Each Linux installer: its verb, and its name for PortAudio.
_INSTALLERS = {
    "apt-get": ("install", "libportaudio2"),
    "dnf": ("install", "portaudio"),
    "zypper": ("install", "libportaudio2"),
    "pacman": ("-S", "portaudio"),
}
_INSTALL_MOSQUITTO = {
    "Darwin": "brew install mosquitto",
    "Windows": "winget install EclipseFoundation.Mosquitto",
}
_BROKER_FOLDERS = (
    "/usr/sbin",
    "/usr/local/sbin",
    "/opt/homebrew/sbin",
    r"C:\Program Files\mosquitto",
)
_MICROPHONE_PERMISSION = {
    "Darwin": "open 'x-apple.systempreferences:com.apple.preference.security?Privacy_Microphone'",
    "Windows": "start ms-settings:privacy-microphone",
}


def command(*words: object) -> str:
    join = subprocess.list2cmdline if platform.system() == "Windows" else shlex.join
    return join(list(map(str, words)))


def handcast(*words: object) -> str:
    """After `deploy/run` the command is not on the path, and one that is may be another's."""
    found = shutil.which("handcast")
    is_ours = found and Path(found).parent == Path(sys.executable).parent
    return command(*(["handcast"] if is_ours else [sys.executable, "-m", "streamer"]), *words)


def reinstall(distribution: str) -> str:
    pip = sys.executable, "-m", "pip", "install"
    with suppress(metadata.PackageNotFoundError):
        pinned = f"{distribution}=={metadata.version(distribution)}"
        return command(*pip, "--force-reinstall", "--no-deps", pinned)
    wanted = (each for each in metadata.requires("handcast") or () if each.startswith(distribution))
    return command(*pip, next(wanted, distribution))


def install_portaudio() -> str:
    if platform.system() != "Linux":
        return reinstall("sounddevice")  # whose wheel holds it
    return _install_on_linux()


def start_broker(port: int) -> str:
    """With no configuration, Mosquitto serves this machine alone."""
    folders = os.pathsep.join([*os.get_exec_path(), *_BROKER_FOLDERS])
    if program := shutil.which("mosquitto", path=folders):
        return command(program, "-p", port)
    return _INSTALL_MOSQUITTO.get(platform.system()) or _install_on_linux("mosquitto")


def allow_microphone() -> str:
    allow = _MICROPHONE_PERMISSION.get(platform.system())
    if allow:
        return f"connect one, or allow its use: {allow}"
    joining = _as_root(command("usermod", "-aG", "audio", _user()))
    return f"connect one, or run this and log in again: {joining}"


def take_folder(folder: Path) -> str:
    if platform.system() == "Windows":
        return command("icacls", folder, "/grant", f"{_user()}:(OI)(CI)F", "/T")
    steps = [("mkdir", "-p"), ("chown", "-R", _user()), ("chmod", "-R", "u+rwX")]
    return " && ".join(_as_root(command(*step, folder)) for step in steps)


def more_open_files(count: int) -> str:
    if platform.system() == "Darwin":
        return f"open a new terminal, and run there: ulimit -n {count}"
    return _as_root(f"prlimit --pid $$ --nofile={count}")


def _install_on_linux(package: str | None = None) -> str:
    """The package, or else PortAudio."""
    for program, (verb, portaudio) in _INSTALLERS.items():
        if shutil.which(program):
            return _as_root(command(program, verb, package or portaudio))
    return f"install your system's package of {package or 'PortAudio'}"


def _as_root(line: str) -> str:
    return line if sys.platform == "win32" or os.geteuid() == 0 else f"sudo {line}"


def _user() -> str:
    import psutil

    return str(psutil.Process().username())
