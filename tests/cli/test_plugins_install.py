"""Installing packages with pip and with uv, into a throwaway environment and with no network."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest

from hackenbush.plugins import install
from hackenbush.plugins.errors import AuthoringError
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


def write_wheel(folder, name, version="1.0", *, requires=(), module=None, entry_points=""):
    stem = f"{name.replace('-', '_')}-{version}"
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    files = {
        module or f"{name.replace('-', '_')}.py": plugin_source("sample"),
        f"{stem}.dist-info/METADATA": about + "".join(f"Requires-Dist: {r}\n" for r in requires),
        f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{stem}.dist-info/entry_points.txt": entry_points,
    }
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{file},,\n" for file in (*files, record))
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for file, text in files.items():
            wheel.writestr(file, text)
    return Path(wheel.filename)


@pytest.fixture
def index(desk, monkeypatch):
    """A folder of wheels, which is all that the installers can fetch."""
    (desk / "index").mkdir()
    (desk / "uv.toml").write_text(f"no-index = true\nfind-links = ['{desk / 'index'}']")
    monkeypatch.setenv("UV_CONFIG_FILE", str(desk / "uv.toml"))
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (desk / "index").as_uri())
    return desk / "index"


def new_environment(folder):
    """Return the Python and the site-packages of a new, empty environment."""
    venv.create(folder, symlinks=os.name != "nt")
    where = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    return shutil.which("python", path=where["scripts"]), Path(where["purelib"])


@pytest.fixture(params=["pip", pytest.param("uv", marks=pytest.mark.slow)])
def site_packages(request, desk, index, monkeypatch):
    """Where packages go: an environment that holds a mock app, which needs two mock packages."""
    python, folder = new_environment(desk / "environment")
    if request.param == "uv":
        uv = shutil.which("uv")
        assert uv, "these tests need uv on the PATH"
        monkeypatch.setenv("UV", uv)
        monkeypatch.setattr(install, "find_spec", lambda name: None)
    else:
        (folder / "pip.pth").write_text(str(desk / "pip"))
        (desk / "pip").mkdir()
        # On Windows a link needs a privilege.
        lend = shutil.copytree if os.name == "nt" else os.symlink
        lend(distribution("pip").locate_file("pip"), desk / "pip" / "pip")
    for wheel in (
        write_wheel(desk, "hackenbush-tui", requires=["mock-click>=8", "absent; extra == 'test'"]),
        write_wheel(desk, "mock-click", "8.0", requires=["mock-colour>=2"]),
        write_wheel(desk, "mock-colour", "2.0"),
    ):
        shutil.unpack_archive(wheel, folder, "zip")
    for name, version in (("mock-click", "7.0"), ("mock-colour", "1.0"), ("mock-colour", "3.0")):
        write_wheel(index, name, version)
    monkeypatch.setattr(sys, "executable", python)
    monkeypatch.syspath_prepend(folder)
    return folder


def installed(folder):
    return {about.stem for about in folder.glob("*.dist-info")}


@pytest.mark.parametrize(
    ("name", "contents", "reason"),
    [
        ("mine", {"requires": ["mock-click<8"]}, "conflict with the app's"),
        ("mine", {"requires": ["mock-colour<2"]}, "conflict with the app's"),
        ("mine", {"requires": ["hackenbush-tui>=2"]}, "would replace hackenbush-tui"),
        ("mine", {"requires": ["nowhere"]}, "failed, for the reason above"),
        ("hackenbush_tui", {"module": "mine.py"}, "overwrite hackenbush-tui"),
        ("mine", {"module": "hackenbush/__init__.py"}, "overwrite hackenbush-tui"),
        ("mine", {"module": "mock_colour.py"}, "overwrite mock-colour"),
        ("mine", {"entry_points": "[console_scripts]\nhackenbush-tui = mine:f"}, "overwrite"),
    ],
)
def test_what_would_break_the_app_is_refused(name, contents, reason, desk, index, site_packages):
    write_wheel(index, "hackenbush-tui", "2.0")
    before = installed(site_packages)
    with pytest.raises(AuthoringError, match=reason):
        install.install_package(write_wheel(desk / "new", name, **contents), editable=False)
    assert installed(site_packages) == before


def test_requirements_that_suit_the_app_are_installed(desk, site_packages):
    wheel = write_wheel(desk, "mine", requires=["mock-colour>=3", "hackenbush-tui"])
    assert install.install_package(wheel, editable=False) == "mine"
    assert installed(site_packages) >= {"mine-1.0", "mock_colour-3.0", "mock_click-8.0"}


@pytest.mark.parametrize("editable", [False, True])
def test_a_folder_may_have_any_name(editable, desk, site_packages):
    folder = write_wheel(desk / "my hw[1]", "mine").parent
    (folder / "backend.py").write_text(BACKEND)
    (folder / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    )
    assert install.install_package(folder, editable=editable) == "mine"
    assert "mine-1.0" in installed(site_packages)


@pytest.mark.slow
def test_a_package_goes_into_the_apps_own_environment(desk, index):
    """The app runs from a throwaway environment, which only borrows this one's packages."""
    python, folder = new_environment(desk / "environment")
    ours = sysconfig.get_path("purelib")
    (folder / "borrowed.pth").write_text(f"import site; site.addsitedir({ours!r})\n")
    (desk / "environment" / "pipx_metadata.json").touch()
    wheel = write_wheel(desk, "sample-bot", entry_points="[hackenbush]\nsample = sample_bot [x]")

    def app(*words):
        done = subprocess.run([python, "-m", "hackenbush", *words], capture_output=True)
        assert done.returncode == 0, done.stderr
        return done

    assert b"`pipx reinstall` drops" in app("plugins", "install", wheel).stderr
    assert (folder / "sample_bot.py").exists()
    reply = app("move", "o", "--strategy", "sample", "--player", "white", "--json")
    assert json.loads(reply.stdout)["move"] == "a1"
    app("plugins", "uninstall", "sample")
    assert not (folder / "sample_bot.py").exists()
