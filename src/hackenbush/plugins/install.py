"""Installing and removing plugins: files in the user's folder, packages in the app's Python."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distributions
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from hackenbush.messages import sanitize
from hackenbush.plugins.catalog import ENGINE_SUFFIX, split_file_name
from hackenbush.plugins.discovery import is_ignored
from hackenbush.plugins.engine_file import read_engine_file
from hackenbush.plugins.environment import APP, app_requirements, replaced_by
from hackenbush.plugins.errors import AuthoringError, explain_os_error

ARCHIVES = (".whl", ".tar.gz", ".zip")

_PIP_FLAGS = ["--disable-pip-version-check", "--no-input"]
# In a dry run, pip prints "Would install a-1.0 b-2.0", and uv prints a line " + a==1.0" for each.
_INSTALLS_THE_APP = re.compile(
    r"^(Would install.*| \+) hackenbush[-_.]tui(-\d|==| @)", re.IGNORECASE | re.MULTILINE
)


@contextmanager
def install_file(file: Path, folder: Path, backups: Path) -> Iterator[Path | None]:
    """Copy `file` into `folder`, and yield the path of the backup of any file that it replaces.

    If the block raises, the folder gets back what it had.
    """
    if is_ignored(file):
        raise AuthoringError(
            "A file called {name} would be passed over in the plugin folder. Rename it.",
            name=sanitize(file.name),
        )
    target, backup = folder / file.name, None
    draft = folder / f".{file.name}.part"
    with explain_os_error(f"{file.name} cannot be copied to {folder}"):
        content = _installed_content(file)
        is_new = not (target.is_file() and target.read_bytes() == content)
        if is_new:
            folder.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(content)
                backup = remove_file(target, backups) if target.exists() else None
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    try:
        yield backup
    except BaseException:
        if is_new:
            target.unlink()
        if backup:
            shutil.move(backup, target)
        raise


def _installed_content(file: Path) -> bytes:
    """Return the file's bytes. An engine's copy also records the folder that it came from."""
    if file.name.endswith(ENGINE_SUFFIX):
        return read_engine_file(file).to_toml().encode(errors="replace")
    return file.read_bytes()


def remove_file(file: Path, backups: Path) -> Path:
    """Move `file` to `backups`, since it may be its author's only copy. Return its new path."""
    stem, suffix = split_file_name(file.name)
    names = (file.name if n == 1 else f"{stem}-{n}{suffix}" for n in count(1))
    with explain_os_error(f"{file} cannot be moved to {backups}"):
        backups.mkdir(parents=True, exist_ok=True)
        backup = next(backups / name for name in names if not (backups / name).exists())
        shutil.move(file, backup)
    return backup


def install_package(path: Path, *, editable: bool) -> str:
    """Install a folder or an archive, over any earlier copy, and return the package's name.

    A package that would break the app is refused before anything changes.
    """
    # As a URL, since the installers read a path such as hw[1] as hw with an extra.
    url = path.resolve().as_uri()
    name, requirements = _inspect_package(url)
    target = ["--editable", url] if editable else [url]
    if requirements:
        # Asked for together, the app's requirements and theirs bound what the package can get.
        _check_requirements(name, target)
        target += app_requirements()
    _run("install", *target)
    if path.suffix == ".whl":
        # A wheel whose version is there already was skipped, though its code may be new.
        _run("install", "--force-reinstall", "--no-deps", url)
    return name


def uninstall_package(name: str) -> None:
    _run("uninstall", "--", name)


def reinstall_warning() -> str | None:
    """Return a warning if the tool that installed the app drops added packages."""
    if Path(sys.prefix, "uv-receipt.toml").is_file():
        return (
            "uv drops added packages when it installs or upgrades the app. "
            "Then install this one again, or give it to uv with --with."
        )
    if Path(sys.prefix, "pipx_metadata.json").is_file():
        return (
            "`pipx reinstall` drops added packages. "
            f"Then install this one again, or add it with `pipx inject {APP} PATH`."
        )
    return None


def _inspect_package(url: str) -> tuple[str, list[str]]:
    """Return a package's name and requirements, unless its own files would break the app."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _run("install", "--no-deps", "--target", folder, url)
        package = next(iter(distributions(path=[folder])))
        name = sanitize(package.name)
        if replaced := replaced_by(package):
            raise AuthoringError(
                "{name} was not installed: it would overwrite {replaced}, and so break the app. "
                "Give the package, its modules and its commands names of their own.",
                name=name,
                replaced=replaced,
            )
        return name, package.requires or []


def _check_requirements(name: str, target: list[str]) -> None:
    """Refuse a package whose requirements conflict with the app's, or replace the app."""
    try:
        plan = _run("install", "--dry-run", *target, *app_requirements())
    except AuthoringError as conflict:
        _run("install", "--dry-run", *target)  # If this fails too, the app is not the cause.
        error = AuthoringError(
            "{name} was not installed: its requirements conflict with the app's, as shown above, "
            "and would break the app. Loosen them.",
            name=name,
        )
        error.details = conflict.details
        raise error from None
    if _INSTALLS_THE_APP.search(plan):
        raise AuthoringError(
            "{name} was not installed: its requirements would replace {app} itself. "
            "Leave the app out of them.",
            name=name,
            app=APP,
        )


def _installer(action: str) -> tuple[str, list[str]]:
    """Return the name and the command of an installer. Environments made by uv have no pip."""
    pip_arguments = [action, *_PIP_FLAGS, *(["--yes"] if action == "uninstall" else [])]
    if find_spec("pip"):
        return "pip", [sys.executable, "-P", "-m", "pip", *pip_arguments]
    if uv := shutil.which(os.environ.get("UV", "uv")) or shutil.which("uv"):
        return "uv", [uv, "pip", action, "--python", sys.executable]
    # The pip that comes with Python runs straight from its wheel.
    for wheel in Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled").glob("pip-*.whl"):
        return "pip", [sys.executable, "-P", str(wheel / "pip"), *pip_arguments]
    raise AuthoringError(
        "The app's environment, {home}, has no pip, and uv is not on the PATH. Install either.",
        home=sanitize(sys.prefix),
    )


def _run(action: str, *arguments: str) -> str:
    """Run pip or uv, and return what it printed."""
    tool, command = _installer(action)
    done = subprocess.run(
        [*command, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        # We read pip's plan from its output, so a user's config must not silence it.
        env=os.environ | {"NO_COLOR": "1", "PIP_QUIET": "0"},
    )
    if done.returncode:
        error = AuthoringError("{tool} failed, for the reason above.", tool=tool)
        error.details = sanitize("\n".join(done.stdout.splitlines()[-30:]), lines=True)
        raise error
    return done.stdout
