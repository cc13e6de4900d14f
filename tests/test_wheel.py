"""The built wheel does the main job, far from the checkout."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_works_outside_the_checkout(tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", ROOT)
    venv.create(tmp_path / "venv")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "venv", "platbase": tmp_path / "venv"})
    python, knockback = (Path(paths["scripts"], name) for name in ("python", "knockback"))
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel
    )
    # The dependencies are borrowed, so that no network is needed. A path in a .pth file comes
    # after the wheel, and its own .pth files, which lead to the checkout, are not read.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    package = Path(run(python, "-c", "import knockback; print(knockback.__path__[0])").strip())
    assert package.is_relative_to(tmp_path)
    assert (package / "py.typed").exists()
    assert (package / "_page/js/map/stage.js").exists()
    assert "45 ft" in run(knockback, "hit", "mm3", "--strength=7", "--damage=3", "--trade=4")
    run(knockback, "fight", "new", "f", "--example=diner")
    punch = ("fight", "attack", "f", "anvil", "baron", "--trade=6", "--roll=attack=15", "--auto")
    assert "through the diner window" in run(knockback, *punch)
