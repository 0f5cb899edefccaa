"""The wheel, installed away from the checkout. It borrows the dependencies that are installed here."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.running import EXAMPLE, ROOT


def test_the_wheel_runs_with_its_queries_and_weights_inside(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)

    def run(*command):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stderr
        return result

    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    venv.create(home := tmp_path / "venv", symlinks=True)
    python, tkg = home / "bin" / "python", home / "bin" / "tkg"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl"))
    # A folder named in a .pth file brings its packages but not its own .pth files, which lead to the checkout.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    assert Path(run(python, "-c", "import tkg; print(tkg.__file__)").stdout.strip()).is_relative_to(packages)
    assert run(tkg, "ingest", shutil.copy(EXAMPLE, tmp_path)).stderr == ""
    rows = map(json.loads, run(tkg, "timeline", "青岚县地震", "--json").stdout.splitlines())
    assert {row["document"] for row in rows} == {"qinglan-1", "qinglan-2", "qinglan-3"}
