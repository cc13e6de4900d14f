import sys

import grimp
from click.testing import CliRunner

from scripts.site_parts import python
from scripts.site_parts.build import main


def test_every_library_that_the_worker_may_import_is_on_the_site():
    graph = grimp.build_graph("knockback", include_external_packages=True, cache_dir=None)
    reached = graph.find_upstream_modules("knockback._worker", as_package=True)
    reached |= graph.find_upstream_modules("knockback._games", as_package=True)
    libraries = {name.partition(".")[0] for name in reached} - sys.stdlib_module_names
    not_needed = {"knockback", "platformdirs"}  # the worker names its own folder
    assert libraries - not_needed == {*python.AT_THE_START, *python.KEPT, *python.WHEN_WANTED}


def test_each_wheel_is_pinned_and_has_its_notice(built_site):
    notices = (built_site / "NOTICES.txt").read_text(encoding="utf-8")
    pins = (python.ROOT / "constraints.txt").read_text(encoding="utf-8").replace("-", "_").split()
    assert "Mozilla Public License" in notices
    for wheel in (built_site / "wheels").iterdir():
        assert "==".join(wheel.name.split("-")[:2]) in pins
        assert wheel.name in notices


def test_a_folder_that_holds_other_things_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("My own page")
    result = CliRunner().invoke(main, [str(tmp_path)])
    assert (result.exit_code, "holds other things" in result.output) == (1, True)
    assert (tmp_path / "index.html").read_text() == "My own page"
