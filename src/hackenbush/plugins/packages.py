"""Installing a package of plugins with pip or uv.

Each package gets a folder of its own in the user's data, which also holds its requirements. So it
outlasts an upgrade of the app, and can change nothing that the app or another plugin needs.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import Distribution, distributions, requires, version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from hackenbush.files import write_atomically
from hackenbush.messages import sanitize
from hackenbush.plugins.catalog import APP, Plugin
from hackenbush.plugins.discovery import package_key, plugins_in_site
from hackenbush.plugins.errors import InstallError, explain_os_error
from hackenbush.plugins.loading import PYTHON_VERSION, PYTHON_VERSION_FILE

_APP_MODULES = ("hackenbush", "hackenbush_strategies")
_PIP_FLAGS = ["--disable-pip-version-check", "--no-input"]
_OUTPUT_LINES_SHOWN = 30


@contextmanager
def install_package(source: Path, folder: Path, *, editable: bool) -> Iterator[list[Plugin]]:
    """Install a package's folder or archive in `folder`, and yield its plugins to be tried.

    It takes the place of an earlier copy only once the block has ended without an error.
    """
    with _scratch_folder(folder) as scratch:
        site = scratch / "new"
        # As a URL, since the installers read a path such as hw[1] as hw with an extra.
        url = source.resolve().as_uri()
        flags = ["--editable"] if editable else []
        _run("install", "--no-deps", "--target", str(site), *flags, url)
        package = next(iter(distributions(path=[str(site)])))
        name = sanitize(package.name)
        requirements = _missing_requirements(package)
        if requirements:
            _run("install", "--target", str(site), "--", *requirements)
        _refuse_a_second_app(name, site)
        plugins = plugins_in_site(site, name)
        if not plugins:
            raise InstallError(
                "{package} was not installed, since it is no plugin: its pyproject.toml needs a "
                'table [project.entry-points.hackenbush], with a line such as mine = "its_module".',
                package=name,
            )
        write_atomically(site / PYTHON_VERSION_FILE, PYTHON_VERSION)
        yield plugins
        with explain_os_error(f"{name} cannot be installed in {folder}"):
            target = folder / package_key(name)
            if target.exists():
                target.rename(scratch / "old")
            site.rename(target)


def uninstall_package(plugin: Plugin) -> None:
    """Remove the plugin's package from its own folder, or else from the app's environment."""
    if not plugin.site:
        _run("uninstall", "--", plugin.package)
        return
    with (
        _scratch_folder(plugin.site.parent) as scratch,
        explain_os_error(f"{plugin.site} cannot be removed"),
    ):
        plugin.site.rename(scratch / "old")


@contextmanager
def _scratch_folder(folder: Path) -> Iterator[Path]:
    """Yield a temporary folder in `folder`, where the search for plugins passes it over."""
    with explain_os_error(f"{folder} cannot be written"):
        folder.mkdir(parents=True, exist_ok=True)
        scratch = TemporaryDirectory(prefix=".", dir=folder, ignore_cleanup_errors=True)
    with scratch:
        yield Path(scratch.name)


def _missing_requirements(package: Distribution) -> list[str]:
    """List the package's requirements, but for those that the app and its own requirements meet."""
    ours = {APP} | {package_key(needed.name) for needed in _in_force(requires(APP))}
    missing = []
    for needed in _in_force(package.requires):
        key = package_key(needed.name)
        is_met = key in ours and needed.specifier.contains(version(key), prereleases=True)
        if key == APP and not is_met:
            raise InstallError(
                "{name} was not installed: it requires {needed}, and this is version {version}.",
                name=sanitize(package.name),
                needed=sanitize(str(needed)),
                version=version(APP),
            )
        if key != APP and (needed.extras or needed.url or not is_met):
            missing.append(str(needed))
    return missing


def _in_force(lines: list[str] | None) -> list[Requirement]:
    """Parse requirements, and leave out those of extras and of other platforms."""
    requirements = map(Requirement, lines or [])
    return [one for one in requirements if not one.marker or one.marker.evaluate({"extra": ""})]


def _refuse_a_second_app(name: str, site: Path) -> None:
    """Refuse a package that has the app's name or modules, which could never be imported."""
    modules = {entry.name.lower().removesuffix(".py") for entry in site.iterdir()}
    if package_key(name) == APP or modules.intersection(_APP_MODULES):
        raise InstallError(
            "{name} was not installed: it would take the place of {app} itself. "
            "Give the package and its modules names of their own.",
            name=name,
            app=APP,
        )


def _installer(action: str) -> tuple[str, list[str]]:
    """Return the name and the command of an installer. Environments made by uv have no pip."""
    pip_arguments = [action, *_PIP_FLAGS]
    if action == "uninstall":
        pip_arguments.append("--yes")
    if find_spec("pip"):
        return "pip", [sys.executable, "-P", "-m", "pip", *pip_arguments]
    uv = shutil.which(os.environ.get("UV", "uv")) or shutil.which("uv")
    if uv:
        return "uv", [uv, "pip", action, "--python", sys.executable]
    # The pip that comes with Python runs straight from its wheel.
    for wheel in Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled").glob("pip-*.whl"):
        return "pip", [sys.executable, "-P", str(wheel / "pip"), *pip_arguments]
    raise InstallError(
        "The app's environment, {home}, has no pip, and uv is not on the PATH. Install either.",
        home=sanitize(sys.prefix),
    )


def _run(action: str, *arguments: str) -> None:
    """Run pip or uv. If it fails, raise `InstallError` with the end of what it printed."""
    tool, command = _installer(action)
    done = subprocess.run(
        [*command, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        # pip refuses --target if the user's own config says to install with --user.
        env=os.environ | {"NO_COLOR": "1", "PIP_USER": "0"},
    )
    if done.returncode:
        last_lines = done.stdout.splitlines()[-_OUTPUT_LINES_SHOWN:]
        error = InstallError("{tool} failed, for the reason above.", tool=tool)
        error.details = sanitize("\n".join(last_lines), lines=True)
        raise error
