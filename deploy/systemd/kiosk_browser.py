"""Opens a kiosk's page in full-screen Chromium, where only that page may use the microphone.

Usage: kiosk_browser.py LINKS_FILE [Chromium's options]
"""

import json
import os
import shutil
import sys
import tempfile
import time
from html import escape
from pathlib import Path
from urllib.parse import urlsplit

ALLOW, BLOCK = 1, 2
OPTIONS = [
    "--kiosk",
    "--no-first-run",
    "--noerrdialogs",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-pinch",
    "--password-store=basic",
    "--autoplay-policy=no-user-gesture-required",  # a hands-free kiosk is never clicked
]


def page_url(links_file: Path) -> str:
    """The server writes the file once it is ready."""
    while not links_file.exists():
        time.sleep(0.5)
    links = json.loads(links_file.read_bytes())
    return str(links.get("local_page_url", links["page_url"]))


def new_profile(url: str) -> Path:
    """In the session's own folder, which is in memory, so that a restart keeps nothing."""
    session = Path(os.environ.get("XDG_RUNTIME_DIR") or tempfile.mkdtemp())
    profile = session / "handcast-browser"
    shutil.rmtree(profile, ignore_errors=True)
    profile.mkdir(0o700)
    parts = urlsplit(url)
    port = "" if parts.port else {"http": ":80", "https": ":443"}[parts.scheme]  # none means any
    allowed = {f"{parts.scheme}://{parts.netloc}{port},*": {"setting": ALLOW}}
    preferences = {
        "profile": {
            "default_content_setting_values": {"media_stream_mic": BLOCK},
            "content_settings": {"exceptions": {"media_stream_mic": allowed}},
        },
        "translate": {"enabled": False},
        "autofill": {"profile_enabled": False},
    }
    (profile / "Default").mkdir()
    (profile / "Default" / "Preferences").write_text(json.dumps(preferences))
    return profile


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    url = page_url(Path(sys.argv[1]))
    profile = new_profile(url)
    # Every user can read a command line, and the link holds the secret.
    start = profile / "start.html"
    start.write_text(f'<meta http-equiv="refresh" content="0; url={escape(url)}">')
    options = *OPTIONS, f"--user-data-dir={profile}", *sys.argv[2:]
    os.environ["CHROME_CONFIG_HOME"] = str(profile)  # for crash reports, which may quote a visitor
    os.execvp("chromium", ["chromium", *options, start.as_uri()])


if __name__ == "__main__":
    main()
