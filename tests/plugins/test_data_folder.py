import sys

import pytest

from hackenbush.plugins.errors import InstallError
from hackenbush.plugins.runner import data_folder
from hackenbush.plugins.scaffold import create_plugin
from tests.support.command import not_on_windows

DEVICES = ["con", "AUX", "Prn", "nul", "com1", "LPT9", "com²"]


@pytest.mark.parametrize("name", [*DEVICES, "con.txt", "nul ", "CONIN$", "a:b", "..", "end."])
def test_a_name_that_windows_refuses_gets_a_folder_there(name, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    folder = data_folder(tmp_path, name)
    folder.mkdir()
    assert (list(tmp_path.iterdir()), folder.name[-9]) == ([folder], "-")
    assert data_folder(tmp_path, name) == folder


@not_on_windows("it makes a folder called aux")
def test_folders_stay_where_they_were(tmp_path, monkeypatch):
    assert [data_folder(tmp_path, name).name for name in DEVICES] == DEVICES
    monkeypatch.setattr(sys, "platform", "win32")
    (tmp_path / "aux").mkdir()
    names = ["aux", "conway", "com10"]
    assert [data_folder(tmp_path, name).name for name in names] == names


def test_no_new_plugin_is_named_after_a_device(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(InstallError, match="con is taken"):
        create_plugin("Con", tmp_path, single_file=True)
