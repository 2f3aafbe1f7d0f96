"""The system's Chromium, as the tests and the benchmarks start it."""

from tests.programs import program

# This list replaces Playwright's, so it repeats those that use the network or upset a driver.
_UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),  # two hidden pages a window, a second of CPU
    *("AimEnabled", "LensOverlay", "MediaRouter", "OptimizationHints", "PreconnectToSearch"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "NetworkTimeServiceQuerying"),
    *("DestroyProfileOnBrowserClose", "PaintHolding", "SuppressFullscreenFromUnfocusedView"),
)


def launch(chromium, *flags):
    unwanted = f"--disable-features={','.join(_UNWANTED)}"
    return chromium.launch(executable_path=program("chromium"), args=[unwanted, *flags])
