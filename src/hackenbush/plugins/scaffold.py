"""`plugins new`: a working plugin to start from."""

import os
import re
import shutil
from importlib.resources import files
from keyword import iskeyword
from pathlib import Path
from string import Template

from hackenbush.files import write_atomically
from hackenbush.messages import excerpt
from hackenbush.plugins.catalog import is_device_name
from hackenbush.plugins.errors import InstallError, explain_os_error

# A new plugin should not hide a built-in opponent. The last two would give a package the name of
# one of the app's own.
_TAKEN = ("human", "greedy", "exact", "random", "casual", "club", "tui", "strategies")
# The template imports or uses these, so its class cannot have their names.
_IMPORTED = ("Choice", "Stone", "Strategy", "Turn", "Player")


def create_plugin(name: str, folder: Path, *, single_file: bool) -> list[Path]:
    """Write the plugin into `folder` and return its files. Nothing is overwritten."""
    fields = _template_fields(name)
    target = folder / (f"{name}.py" if single_file else name)
    module = fields["module"]
    templates = {
        target / "pyproject.toml": "pyproject.toml",
        target / "README.md": "README.md",
        target / "src" / module / "__init__.py": "strategy.py",
        target / "tests" / f"test_{module}.py": "tests.py",
    }
    if single_file:
        templates = {target: "strategy.py"}
    if os.path.lexists(target):
        raise InstallError(
            "{path} exists already, and was left as it is. Choose another name.", path=target
        )
    with explain_os_error(f"{target} cannot be written"):
        # Both fail if the target exists, so it is safe to delete it after a later error.
        if single_file:
            target.touch(exist_ok=False)
        else:
            target.mkdir()
        try:
            for file, template in templates.items():
                text = (files(__package__) / "templates" / f"{template}.txt").read_text("utf-8")
                file.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(file, Template(text).substitute(fields))
        except OSError:
            if single_file:
                target.unlink()
            else:
                shutil.rmtree(target, ignore_errors=True)
            raise
    return list(templates)


def _template_fields(name: str) -> dict[str, str]:
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name, re.I | re.A) or len(name) > 40:
        raise InstallError(
            "{name} will not do as a name. Use up to 40 ASCII letters and digits, starting with a "
            "letter, and - or _ between words: my-bot.",
            name=excerpt(repr(name), 50),
        )
    name = name.lower()
    if name in _TAKEN or is_device_name(name):
        raise InstallError("The name {name} is taken. Choose another.", name=name)
    pieces = re.split("[-_]", name)
    title = "".join(piece.capitalize() for piece in pieces)
    return {
        "name": name,
        "title": f"My{title}" if title in _IMPORTED or iskeyword(title) else title,
        "module": "_".join(["hackenbush", *pieces]),
        "package": "-".join(["hackenbush", *pieces]),
    }
