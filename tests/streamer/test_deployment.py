"""The files in deploy/ and the example client, as far as they run without Docker and systemd."""

import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import wave
from contextlib import contextmanager, suppress
from pathlib import Path

import av
import httpx2
import psutil
import pytest
import yaml
from playwright.sync_api import sync_playwright
from websockets.exceptions import InvalidStatus

from streamer.web.certificate import own_certificate
from tests.programs import program
from tests.streamer.classroom import CAPTION, GLOSSES
from tests.streamer.serving import PATIENCE, Served, client, wait_for

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
PROGRAMS = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path(), "/usr/sbin"])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def replaced(text, replacements):
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


@pytest.fixture
def links(speech_server, tmp_path):
    (tmp_path / "links.json").write_text(json.dumps(speech_server.urls))
    return tmp_path / "links.json"


def example(*arguments):
    command = sys.executable, ROOT / "examples" / "client.py", *arguments
    direct = os.environ | {"no_proxy": "*"}
    return subprocess.run(command, capture_output=True, text=True, env=direct, timeout=PATIENCE)


def test_the_example_client_speaks_a_recording_and_saves_the_video(classroom, links, tmp_path):
    sound, video = classroom.recording(tmp_path / "speech.wav"), tmp_path / "signs.mp4"
    result = example(links, "--wav", sound, "--video", video)
    assert result.returncode == 0, result.stderr
    signs = [f"sign\t{gloss}\tvideo" for gloss in GLOSSES]
    assert result.stdout.splitlines() == [f"caption\t{CAPTION}", *signs]
    with av.open(video) as container:
        assert len(list(container.decode(video=0))) > 30


def test_the_example_client_says_why_it_failed(links, tmp_path):
    with wave.open(str(tmp_path / "coarse.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
    for options, cause in [
        (("--wav", tmp_path / "coarse.wav"), "not a 16-bit WAV file"),
        (("--text", "我" * 2001), "characters"),
    ]:
        result = example(links, *options)
        assert result.returncode == 1
        (line,) = result.stderr.splitlines()
        assert cause in line


def test_the_images_health_check_tells_a_server_from_none(speech_server):
    _, *arguments = json.loads(re.search(r"    CMD (.*)", (DEPLOY / "Dockerfile").read_text())[1])
    for port, status in (speech_server.port, 0), (free_port(), 1):
        environment = os.environ | {"HANDCAST_PORT": str(port)}
        checked = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)
        assert checked.returncode == status


def test_behind_nginx_sockets_work_metrics_are_hidden_and_no_log_has_a_link(tmp_path):
    nginx = shutil.which("nginx", path=PROGRAMS) or pytest.fail("./deploy/test fetches nginx")
    port, (public, private) = free_port(), own_certificate(["localhost"])
    tls, origin = ssl.create_default_context(cafile=public), f"https://localhost:{port}"
    (tmp_path / "settings.toml").write_text(f"public-url = '{origin}'\nlinks-file = 'links.json'")
    inner = free_port()
    site = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{inner}",
        "/etc/letsencrypt/live/sign.example.org/fullchain.pem": public,
        "/etc/letsencrypt/live/sign.example.org/privkey.pem": private,
        "/var/log/nginx": tmp_path,
    }
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; error_log error.log; events {} http {"
        + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        + f"access_log access.log;\n{replaced((DEPLOY / 'nginx.conf').read_text(), site)}}}"
    )
    with running(nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"):
        with Served("--settings", tmp_path / "settings.toml", "--port", inner) as served:
            printed = served.process.stdout.readline()
            urls = json.loads((tmp_path / "links.json").read_text())
            wait_for(lambda: is_listening(port))
            web = httpx2.Client(base_url=origin, verify=tls, trust_env=False)
            assert web.get(urls["viewer_url"]).is_success
            for path in "/metrics", "/%6detrics", "/metrics/":
                assert web.get(path).status_code == 404
            assert (
                "handcast_" in httpx2.get(f"http://127.0.0.1:{inner}/metrics", trust_env=False).text
            )
            with (
                client(urls["watch_url"], ssl=tls, origin=origin) as viewer,
                client(urls["speak_url"], ssl=tls, origin=origin) as speaker,
            ):
                speaker.send("text", text="我")
                assert viewer.until("sign")["gloss"] == "我"
            printed += served.log()
        with pytest.raises(InvalidStatus, match="502"), client(urls["speak_url"], ssl=tls):
            pass
    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert " 502 " in logs
    assert urls["viewer_url"].rpartition("/")[2] not in logs
    assert urls["speak_url"].partition("secret=")[2] not in logs + printed


def test_the_composed_services_carry_a_sentence_to_the_relay(tmp_path):
    port, config, shipped = free_port(), tmp_path / "config", tmp_path / "shipped"
    config.mkdir()
    settings = shutil.copytree(DEPLOY / "mosquitto", shipped) / "mosquitto.conf"
    here = {"/mosquitto/config": config, "\nlistener 1883": f"\nlistener {port} 127.0.0.1"}
    settings.write_text(replaced(settings.read_text(), here) + "user root\n")
    here = {
        "cd /mosquitto/config": f"cd {config}",
        "/handcast/*": f"{shipped}/*",
        "mosquitto:mosquitto": "root",  # the image's user cannot enter this test's folder
        "mqtt://broker": f"mqtt://127.0.0.1:{port}",
        "$$": "$",
    }
    text = replaced((DEPLOY / "compose.yaml").read_text(), here)
    text = re.sub(r"\$\{\w+:-(.*?)}", r"\1", re.sub(r"\$\{(\w+):\?.*?}", r"\1-value", text))
    services = yaml.safe_load(text)["services"]
    assert all(p.startswith("127.0.0.1:") for s in services.values() for p in s.get("ports", []))

    def environment(name):
        own = {key: value or "" for key, value in services[name]["environment"].items()}
        return os.environ | own | {"PATH": PROGRAMS}

    def start(name):
        command = sys.executable, "-m", "streamer", *services[name]["command"]
        return Served("--port", ports[name], program=command, env=environment(name))

    ports = {"server": free_port(), "relay": free_port()}
    with (
        running(*services["broker"]["command"], env=environment("broker")),
        start("server") as server,
        start("relay") as relay,
    ):
        assert relay.ready().urls["page_url"] == "http://localhost:8001/"
        assert server.ready().urls["viewer_url"].startswith("http://localhost:8001/")
        at_relay = f"127.0.0.1:{ports['relay']}{server.room}"
        wait_for(lambda: httpx2.get(f"http://{at_relay}/about", trust_env=False).is_success)
        speak_url = server.urls["speak_url"].replace(
            "localhost:8000", f"127.0.0.1:{ports['server']}"
        )
        with client(f"ws://{at_relay}/watch") as viewer, client(speak_url) as speaker:
            viewer.next()
            speaker.send("text", text="我")
            assert viewer.until("sign")["gloss"] == "我"


def test_the_kiosks_browser_gives_the_microphone_to_its_own_page_alone(
    speech_server, links, tmp_path
):
    unit = (DEPLOY / "systemd" / "handcast-screen.service").read_text()
    script = Path(shlex.split(re.search("^ExecStart=(.*)", unit, re.MULTILINE)[1])[3]).name
    port, ask = free_port(), "navigator.mediaDevices.getUserMedia({audio: true})"
    ask += ".then(() => 'granted', error => error.name)"
    program("chromium")
    command = sys.executable, DEPLOY / "systemd" / script, links, f"--remote-debugging-port={port}"
    testing = "--headless", "--no-sandbox", "--use-fake-device-for-media-stream"
    session = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}
    with running(*command, *testing, env=session) as browser, sync_playwright() as playwright:
        wait_for(lambda: is_listening(port))
        (page,) = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}").contexts[0].pages
        page.wait_for_url(f"**{speech_server.room}/present*", timeout=PATIENCE * 1000)
        assert page.evaluate(ask) == "granted"
        assert speech_server.secret not in " ".join(psutil.Process(browser.pid).cmdline())
        page.goto(f"http://localhost:{speech_server.port}/health")
        assert page.evaluate(ask) == "NotAllowedError"
    assert list(tmp_path.glob("handcast-browser/*/Crash Reports"))
