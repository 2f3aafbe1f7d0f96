"""The viewer's page at a relay that loses its broker."""

from playwright.sync_api import expect

from tests.streamer.accessibility import check_page
from tests.streamer.mqtt.brokers import Mosquitto
from tests.streamer.mqtt.network import RELAY
from tests.streamer.pages.presenter import KEEP_SOCKETS, expect_connection
from tests.streamer.serving import Served


def test_the_page_waits_for_the_room_and_says_when_it_is_lost(page, home):
    page.add_init_script(KEEP_SOCKETS)
    with Mosquitto() as broker, Served("--mqtt", broker.url("server")) as server:
        server.ready()
        broker.kill()
        with Served("--mqtt", broker.url("relay"), program=RELAY) as relay:
            assert page.goto(f"http://127.0.0.1:{relay.ready().port}{server.room}").status == 503
            expect_connection(page, "disconnected")
            broker.start()
            expect_connection(page, "live")

            broker.kill()
            expect(page.locator("#status")).to_contain_text("暫時連不上講者")
            check_page(page)
            with server.speak() as speaker:
                speaker.send("text", text="好")
            broker.start()
            expect_connection(page, "live")
            expect(page.locator("#captions span")).to_have_text(["好"])
            assert page.text_content("#notice") == ""
            assert page.evaluate("sockets.length") == 1
