import os
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from knockback._cli.main import main

ROOT = Path(__file__).parent.parent
SLOW = ("test_wheel", "test_schemathesis", "test_mangled", "test_processes")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real data folder."""
    monkeypatch.setenv("KNOCKBACK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def cli(monkeypatch):
    """Run a command line from the project's root, and insist on its exit status."""
    monkeypatch.chdir(ROOT)

    def run(line, *more, status=0, input=None):
        arguments = [*shlex.split(line), *map(str, more)]
        result = CliRunner().invoke(
            main, arguments, input, catch_exceptions=False, prog_name="knockback"
        )
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """scripts/test builds it once for every process, and names it in KNOCKBACK_SITE."""
    if built := os.environ.get("KNOCKBACK_SITE"):
        return Path(built)
    if not shutil.which("npm") and not os.environ.get("CI"):
        pytest.skip("Building the site needs Node.js.")
    from scripts.site_parts.build import build

    build(site := tmp_path_factory.mktemp("site"))
    return site


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in ("browser", "site") or item.path.stem in SLOW:
            item.add_marker(pytest.mark.slow)
