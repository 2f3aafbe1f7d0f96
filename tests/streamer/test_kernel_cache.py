import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
KERNEL = """
from numba import njit
from toy.middle import DOUBLED

@njit(cache=True)
def answer():
    return DOUBLED
"""
ASK = "from toy.kernel import answer; print(answer(), len(answer.stats.cache_hits))"


def test_a_kernel_is_kept_until_a_constant_two_imports_away_changes(tmp_path):
    toy = tmp_path / "toy"
    toy.mkdir()
    (toy / "kernel.py").write_text(KERNEL)
    (toy / "middle.py").write_text("from toy import far\nDOUBLED = 2 * far.VALUE\n")

    def answer_and_hits(value):
        (toy / "far.py").write_text(f"VALUE = {value}\n")
        script = f"import streamer, sys; sys.path.append({str(tmp_path)!r}); {ASK}"
        return subprocess.check_output([sys.executable, "-Bc", script], cwd=ROOT).split()

    assert answer_and_hits(1) == [b"2", b"0"]
    assert answer_and_hits(1) == [b"2", b"1"]
    assert answer_and_hits(2) == [b"4", b"0"]
