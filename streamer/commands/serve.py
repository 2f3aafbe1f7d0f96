"""`handcast serve`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from renderer.preferences import USUAL, Preferences
from streamer.commands import options as shared
from streamer.commands import serving_options as serving
from streamer.commands.settings import SettingsCommand
from streamer.errors import StreamerError
from streamer.output import report
from streamer.recognition.recognizers import Recognition
from streamer.stopping import exit_now, exit_on_signal
from streamer.storage import home
from streamer.textfiles import UTF_8


class ServeCommand(SettingsCommand):
    """Lets `--mic` stand without a value, which Typer's options cannot."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        filled = [
            "--mic=" if argument == "--mic" and following.startswith("-") else argument
            for argument, following in zip(args, [*args[1:], "-"], strict=False)
        ]
        return super().parse_args(ctx, filled)


def serve(
    host: serving.Host = None,
    port: serving.Port = 8000,
    lan: serving.Lan = False,
    language: shared.Language = "zh",
    grammar: shared.GrammarFile = None,
    voice: shared.VoiceName = None,
    glossary: shared.GlossaryFile = None,
    whisper: shared.WhisperName = None,
    wav2vec2: shared.Wav2Vec2Name = None,
    signs: shared.PackNames = None,
    tempo: shared.Tempo = USUAL.tempo,
    region: shared.Region = USUAL.region,
    hand: shared.LeadingHand = USUAL.hand,
    recorded_only: shared.RecordedOnly = False,
    approved_only: Annotated[
        bool, Option("--approved-only", help="Show only recorded signs and reviewed notated ones.")
    ] = False,
    model: shared.ModelFolder = None,
    phrasebooks: shared.PhrasebookFiles = None,
    mic: Annotated[
        str | None,
        Option(metavar="[DEVICE]", help="Listen to the default microphone, or a name or number."),
    ] = None,
    play: Annotated[
        Path | None,
        Option(metavar="AUDIO", help="Listen to this file, from when the first viewer arrives."),
    ] = None,
    kiosk: Annotated[
        Path | None, Option(metavar="FILE", help="Be the kiosk that this TOML file describes.")
    ] = None,
    mqtt: Annotated[
        str | None, Option(metavar="URL", help="Publish the rooms to this MQTT broker.")
    ] = None,
    relay_url: Annotated[
        str | None, Option(metavar="URL", help="With --mqtt, the relay that viewers' links name.")
    ] = None,
    no_transcript: Annotated[
        bool, Option("--no-transcript", help="Write nothing that is said to disk.")
    ] = False,
    new_links: Annotated[
        bool, Option("--new-links", help="Give every room new links; the old ones stop working.")
    ] = False,
    links_file: Annotated[
        Path | None, Option(help="Write the links here, and print none that holds the secret.")
    ] = None,
    max_rooms: Annotated[int | None, Option(min=1, help="Default: 4 for each core.")] = None,
    max_listening: Annotated[
        int | None, Option(min=1, help="Rooms with speech at once. Default: 1 for each core.")
    ] = None,
    tls_port: Annotated[
        int | None,
        Option(min=0, max=65535, help="With --lan, the presenter's HTTPS. Default: --port + 443."),
    ] = None,
    tls_cert: serving.TlsCertificate = None,
    tls_key: serving.TlsKey = None,
    public_url: serving.PublicUrl = None,
    allow_host: serving.AllowedHosts = None,
    allow_origin: serving.AllowedOrigins = None,
    encoding: shared.Encoding = UTF_8,
    as_json: shared.Json = False,
) -> None:
    """Sign speech and typed text live, with captions, in any browser."""
    exit_on_signal()
    serving.log_as_remarks()
    from streamer.web.site import Network, open_site

    if relay_url and mqtt is None:
        raise StreamerError("--relay-url needs --mqtt, through which the relay gets the rooms")
    allowed = allow_host or (), allow_origin or ()
    network = Network(host, port, lan, tls_port, tls_cert, tls_key, public_url, *allowed, relay_url)
    with ExitStack() as stack:
        site = stack.enter_context(open_site(network))
        from streamer.capacity import Capacity
        from streamer.commands.welcome import introduce
        from streamer.microphone.source import Microphone
        from streamer.recognition.playback import Playback
        from streamer.room import Room
        from streamer.room_records import Choices, open_store
        from streamer.rooms import RoomMaker, Rooms
        from streamer.service import CLASSROOM_ROUTES, run_service
        from streamer.stages import Catalogue, Sources
        from streamer.studio.store import recover_studios
        from streamer.transcripts.lessons import transcripts_folder

        sources = Sources(
            Recognition(language, voice, grammar, glossary, whisper, wav2vec2, encoding=encoding),
            model,
            tuple(phrasebooks or ()),
            tuple(signs or ()),
            Preferences(tempo=tempo, region=region, hand=hand),
            recorded_only,
            encoding,
        )
        choices = Choices(language=language, approved_only=approved_only)
        make: RoomMaker = Room
        routes = CLASSROOM_ROUTES
        if kiosk:
            from streamer.kiosk.setup import set_up

            sources, choices, mic, make, routes = set_up(kiosk, sources, choices, mic)
        companions = []
        if mqtt is not None:
            from streamer.mqtt.publishing import publisher

            companions.append(publisher(mqtt))
        playback = None if play is None else Playback(play)
        recover_studios()
        catalogue = Catalogue(sources)
        microphone = None if mic is None else Microphone(mic, waits=bool(kiosk))
        folder = home() / ("kiosks" if kiosk else "rooms")
        store = stack.enter_context(open_store(folder, site.doors[0].port, any_port=port == 0))
        # Whoever asks for speech waits for it. Otherwise typed text waits for no model.
        asked = sources.recognition
        hears = asked != Recognition(asked.language) or bool(microphone or playback)
        store.begin(choices, new_links, pins_language=hears)
        transcripts = None if kiosk or no_transcript else transcripts_folder()
        rooms = Rooms(catalogue, store, Capacity(max_rooms, max_listening), transcripts, make)
        rooms.companions += companions

        stages = rooms.first.stages
        if hears:
            stages.hearing.load_here()
        preloads = not hears and not stages.needs_download()
        notes = []
        if microphone:
            notes.append(f"Listening to the microphone {microphone.name!r}.")
        if playback:
            notes.append(f"{play} begins when the page is opened.")
        if not hears and not preloads:
            notes.append("The first speech will download its model: see `handcast models fetch`.")

        urls, welcome = introduce(rooms.first, site, notes, links_file)

        def on_ready() -> None:
            report(urls, welcome, as_json)
            if preloads:
                stages.hearing.start()

        run_service(rooms, site, routes, microphone, playback, on_ready)
    exit_now()
