"""`handcast relay`."""

from typing import Annotated

from typer import Option

from streamer.commands import options as shared
from streamer.commands import serving_options as serving
from streamer.output import report
from streamer.stopping import exit_now, exit_on_signal


def relay(
    mqtt: Annotated[str, Option(metavar="URL", help="The MQTT broker that the rooms publish to.")],
    host: serving.Host = None,
    port: serving.Port = 8000,
    lan: serving.Lan = False,
    tls_cert: serving.TlsCertificate = None,
    tls_key: serving.TlsKey = None,
    public_url: serving.PublicUrl = None,
    allow_host: serving.AllowedHosts = None,
    allow_origin: serving.AllowedOrigins = None,
    as_json: shared.Json = False,
) -> None:
    """Serve the rooms on an MQTT broker to more viewers."""
    exit_on_signal()
    serving.log_as_remarks()
    from streamer.mqtt.broker import Broker
    from streamer.mqtt.relaying import run_relay
    from streamer.web.site import Network, open_site

    broker = Broker(mqtt)
    allowed = allow_host or (), allow_origin or ()
    network = Network(host, port, lan, None, tls_cert, tls_key, public_url, *allowed)
    with open_site(network, presents=False) as site:
        lines = [
            f"The relay is ready at {site.public}/",
            f"Put this address in a viewers' link: {site.public}/rooms/ROOM",
            "Press Ctrl-C to stop.",
        ]
        urls = {"page_url": f"{site.public}/"}
        run_relay(broker, site, lambda: report(urls, "\n".join(lines), as_json))
    exit_now()
