"""Opening the presenter's page."""

from playwright.sync_api import expect

# Lets a test end the page's sockets, as a network does.
KEEP_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); sockets.push(this); }
};"""


def present(page, url):
    page.goto(url)
    expect_connection(page, "live")


def expect_connection(page, state):
    expect(page.locator("#status")).to_have_attribute("data-state", state)


def enter(page, text):
    page.fill("#text", text)
    page.press("#text", "Enter")


def unfold(page, panel):
    page.click(f"{panel} summary")
    return page.locator(panel)
