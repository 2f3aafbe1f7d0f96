import pytest

from renderer.lexicon import Lexicon
from renderer.packs.pack import open_pack
from tests.renderer.filming import blank_clip, film
from tests.renderer.poses.acting import act


@pytest.fixture(scope="session")
def drawn_pack(tmp_path_factory, handcast):
    """Three signs by the drawn signer, one of them in two takes, and a clip with nobody in it."""
    folder = tmp_path_factory.mktemp("clips")
    film(folder / "hello.mp4")
    film(folder / "Thank_You.mp4", rate=25, start=(-0.2, -0.1), end=(-0.3, 0.4))
    film(folder / "go_1.mp4", start=(-1.0, 0.1), end=(-0.7, 0.1))
    film(folder / "go_2.mp4", start=(-0.1, 0.3), end=(-0.7, 0.1))
    blank_clip(folder / "nobody.mp4")
    pack = tmp_path_factory.mktemp("packs") / "drawn"
    handcast.json("signs", "import", folder, "--name", pack, "--language", "en", "--credit", "Us")
    return pack


@pytest.fixture(scope="session")
def lexicon(drawn_pack):
    return Lexicon([open_pack(drawn_pack)])


@pytest.fixture(scope="session")
def posed_pack(tmp_path_factory, handcast):
    folder = tmp_path_factory.mktemp("poses")
    act(folder / "hello.pose")
    act(folder / "wave.pose", start=(-0.9, -0.3), end=(-0.6, -0.3), fps=25, size=(1280, 720))
    act(folder / "lefty.pose", left=True)
    pack = tmp_path_factory.mktemp("packs") / "posed"
    handcast.json("signs", "import", folder, "--name", pack, "--language", "en")
    return pack
