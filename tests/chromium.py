"""The system's Chromium, as the tests and the benchmarks start it."""

import shutil

import pytest

# This list replaces Playwright's, so it repeats those that use the network or upset a driver.
_UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),  # two hidden pages a window, a second of CPU
    *("AimEnabled", "LensOverlay", "MediaRouter", "OptimizationHints", "PreconnectToSearch"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "NetworkTimeServiceQuerying"),
    *("DestroyProfileOnBrowserClose", "PaintHolding", "SuppressFullscreenFromUnfocusedView"),
)


def launch(playwright, *flags):
    program = shutil.which("chromium") or pytest.fail("no chromium; ./deploy/test installs it")
    unwanted = f"--disable-features={','.join(_UNWANTED)}"
    return playwright.chromium.launch(executable_path=program, args=[unwanted, *flags])
