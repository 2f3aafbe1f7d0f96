"""The sample kiosk, served with an enrolled voice so that it needs no speech model."""

from pathlib import Path

from tests.streamer.serving import Served

SAMPLE = Path(__file__).with_name("kiosk-v1.toml")
THREE, MEDICINE, THANKS = ["你", "要", "三", "票"], ["你", "要", "买", "药"], ["谢谢"]


def variant(folder, **changes):
    """The sample with other values, written as TOML, for some of its one-line keys."""
    lines = SAMPLE.read_text(encoding="utf-8").splitlines()
    kept = [line for line in lines if line.partition(" = ")[0] not in changes]
    changed = [f"{key} = {value}" for key, value in changes.items()]
    path = folder / "kiosk.toml"
    path.write_text("\n".join([*changed, *kept]), encoding="utf-8")
    return path


class Kiosk(Served):
    def __init__(self, classroom, *options, path=SAMPLE, **settings):
        super().__init__(
            "--kiosk", path, "--voice", classroom.folder / "voice", *options, **settings
        )
        self._classroom = classroom

    def staff(self, action, **fields):
        return self.call("POST", "kiosk/staff", json={"action": action, **fields})

    def visitor(self, action, **fields):
        return self.call("POST", "kiosk/visitor", secret="", json={"action": action, **fields})

    def hear(self, *sentences):
        with self.speak() as speaker:
            for words in sentences:
                speaker.send_speech(self._classroom.speech(words))
                speaker.send("end")
