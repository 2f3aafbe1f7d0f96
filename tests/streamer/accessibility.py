"""axe-core, from its makers' npm package, kept outside the checkout."""

import subprocess
from functools import cache

from filelock import FileLock

from tests.programs import program
from tests.speech_models import CACHE

AXE = "axe-core@4.14.1"
SCREENS = {"phone": (360, 740), "projector": (1920, 1080)}
_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


@cache
def _axe():
    folder = CACHE / AXE
    script = folder / "node_modules" / "axe-core" / "axe.min.js"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not script.exists():
            npm = program("npm")
            options = "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"
            subprocess.run([npm, "install", *options, AXE], check=True)
    return script.read_text(encoding="utf-8")


def check_page(page, screenshots=None):
    """As it now stands, at each size: axe-core finds nothing, and nothing scrolls sideways."""
    before = page.viewport_size
    page.evaluate(f"() => {{ if (!window.axe) {{ {_axe()} }} }}")
    for name, (width, height) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        if screenshots:
            page.screenshot(path=f"{screenshots}-{name}.png", full_page=True)
        found = page.evaluate("(rules) => axe.run({ runOnly: rules })", _RULES)["violations"]
        assert not [(v["id"], n["html"], n["failureSummary"]) for v in found for n in v["nodes"]]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.set_viewport_size(before)
