"""Installing packages with pip and with uv, with no network."""

import os
import shutil
import subprocess
import sysconfig
import venv
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

from hackenbush.config import Settings
from hackenbush.plugins import install
from hackenbush.plugins.loading import PYTHON_VERSION_FILE
from tests.support.command import refusal, run, run_json
from tests.support.sample_plugins import plugin_source

# A build backend that hands over the wheel that lies beside it.
BACKEND = """
import glob, shutil

def build_wheel(folder, *settings, **more):
    (wheel,) = glob.glob("*.whl")
    shutil.copy(wheel, folder)
    return wheel

build_editable = build_wheel
"""


ENTRY_POINT = "[hackenbush]\nsample = mine"
SAMPLE = plugin_source("sample")
ASK = "move", "oo", "--strategy", "sample", "--player", "white"


def write_wheel(folder, name="mine", number="1.0", *, requires=(), files=None, points=ENTRY_POINT):
    stem = f"{name.replace('-', '_')}-{number}"
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {number}\n"
    files = {
        **(files or {"mine.py": SAMPLE}),
        f"{stem}.dist-info/METADATA": about + "".join(f"Requires-Dist: {r}\n" for r in requires),
        f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{stem}.dist-info/entry_points.txt": points,
    }
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{file},,\n" for file in (*files, record))
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for file, text in files.items():
            wheel.writestr(file, text)
    return Path(wheel.filename)


@pytest.fixture(autouse=True)
def index(desk, monkeypatch):
    """A folder of wheels, which is all that the installers can fetch."""
    (desk / "index").mkdir()
    (desk / "uv.toml").write_text(f"no-index = true\nfind-links = ['{desk / 'index'}']")
    monkeypatch.setenv("UV_CONFIG_FILE", str(desk / "uv.toml"))
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (desk / "index").as_uri())
    return desk / "index"


@pytest.fixture(params=["pip", pytest.param("uv", marks=pytest.mark.slow)])
def installer(request, monkeypatch):
    if request.param == "uv":
        uv = shutil.which("uv")
        assert uv, "these tests need uv on the PATH"
        monkeypatch.setenv("UV", uv)
        monkeypatch.setattr(install, "find_spec", lambda name: None)


@pytest.fixture
def unzipping(monkeypatch):
    """Stand in for the installer where it would only unpack a wheel, which takes pip a second."""

    def unzip(action, no_deps, flag, target, url):
        assert (action, no_deps, flag) == ("install", "--no-deps", "--target")
        shutil.unpack_archive(url.rpartition("/")[2], target, "zip")

    monkeypatch.setattr(install, "_run", unzip)


def installed():
    return [entry.name for entry in Settings().plugin_paths.packages.iterdir()]


def test_a_package_and_its_requirements_stay_out_of_the_apps_environment(desk, index, installer):
    """It may even need another version of what the app or its extra `web` needs."""
    for name in ("rich", "aiohttp"):
        write_wheel(index, name, "1.0", files={f"{name}.py": "AGE = 'old'"}, points="")
    choose = "import aiohttp, rich\nreturn Choice(turn.moves[0], rich.AGE + aiohttp.AGE)"
    requires = ["rich<2", "aiohttp<2", "click", "hackenbush-tui", "absent; extra == 'test'"]
    wheel = write_wheel(desk, requires=requires, files={"mine.py": plugin_source("sample", choose)})
    environment = Path(sysconfig.get_path("purelib"))
    before = set(environment.iterdir())
    assert "Installed the package mine 1.0." in run("plugins", "install", wheel).stdout
    assert run_json(*ASK)["comment"] == "oldold"
    assert (set(environment.iterdir()), installed()) == (before, ["mine"])
    assert version("rich") != "1.0"


@pytest.mark.parametrize("flags", [pytest.param([], marks=pytest.mark.slow), ["--editable"]])
def test_a_folder_may_have_any_name(flags, desk, installer):
    """The wheel is one such as a backend makes for an editable install."""
    source = desk / "my hw[1]"
    write_wheel(source, files={"mine.pth": str(source)})
    (source / "mine.py").write_text(SAMPLE)
    (source / "backend.py").write_text(BACKEND)
    (source / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    )
    assert run("plugins", "install", source, *flags).exit_code == 0
    (source / "mine.py").write_text(plugin_source("sample", "return turn.moves[1]"))
    assert run_json(*ASK)["move"] == "a2"


@pytest.mark.slow
def test_a_requirement_that_cannot_be_had_installs_nothing(desk, installer):
    result = run("plugins", "install", write_wheel(desk, requires=["nowhere"]))
    assert (result.exit_code, installed()) == (2, [])
    assert "nowhere" in result.stderr
    assert "failed, for the reason above" in result.stderr


@pytest.mark.parametrize(
    ("contents", "reason"),
    [
        ({"requires": ["hackenbush-tui>=99"]}, "it requires hackenbush-tui>=99"),
        ({"name": "hackenbush_tui"}, "take the place of hackenbush-tui"),
        ({"files": {"hackenbush/__init__.py": ""}}, "take the place of hackenbush-tui"),
        ({"points": ""}, "it is no plugin"),
        ({"files": {"mine.py": "1 / 0"}}, "ZeroDivisionError"),
    ],
)
def test_what_cannot_work_is_refused(contents, reason, desk, unzipping):
    result = run("plugins", "install", write_wheel(desk, **contents))
    assert result.exit_code
    assert reason in result.stderr
    assert installed() == []


def test_a_package_is_replaced_only_by_one_that_plays_and_can_be_removed(desk, unzipping):
    for choose, status in (("turn.moves[0]", 0), ("turn.moves[1]", 0), ("None", 1)):
        wheel = write_wheel(desk, files={"mine.py": plugin_source("sample", f"return {choose}")})
        assert run("plugins", "install", wheel).exit_code == status
    assert run_json(*ASK)["move"] == "a2"
    assert run("plugins", "uninstall", "sample").stdout == "Uninstalled the package mine.\n"
    assert installed() == []
    assert "no strategy called sample" in refusal(*ASK)


def test_a_package_that_a_new_python_cannot_import_says_so(desk, unzipping):
    run("plugins", "install", write_wheel(desk))
    site = Settings().plugin_paths.packages / "mine"
    (site / PYTHON_VERSION_FILE).write_text("3.9")
    assert run_json(*ASK)["move"] == "a1"
    (site / "mine.py").write_text("import compiled_for_another_python\n" + SAMPLE)
    assert "installed for Python 3.9" in run(*ASK).stderr


@pytest.mark.slow
def test_a_package_outlasts_the_apps_environment_and_one_inside_it_is_found_too(desk):
    """The app runs from a throwaway environment, which only borrows this one's packages."""
    home = desk / "environment"
    where = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    site_packages = Path(where["purelib"])

    def make_environment():
        venv.create(home, clear=True, symlinks=os.name != "nt")
        ours = sysconfig.get_path("purelib")
        (site_packages / "borrowed.pth").write_text(f"import site; site.addsitedir({ours!r})\n")

    def app(*words):
        python = shutil.which("python", path=where["scripts"])
        done = subprocess.run([python, "-m", "hackenbush", *words], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    wheel = write_wheel(desk)
    make_environment()
    app("plugins", "install", wheel)
    make_environment()
    assert app(*ASK) == "a1\n"
    app("plugins", "uninstall", "sample")

    shutil.unpack_archive(wheel, site_packages, "zip")
    assert app(*ASK) == "a1\n"
    app("plugins", "uninstall", "sample")
    assert not (site_packages / "mine.py").exists()
