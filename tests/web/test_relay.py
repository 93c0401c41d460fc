"""Whose lines the server passes to whom."""

from collections import defaultdict

import pytest

from hackenbush.web.relay import Relay


class Visitors:
    """A relay between apps that only note what they are told."""

    def __init__(self, folder):
        self.folder = folder
        self.heard = defaultdict(list)
        self.away = set()
        self.woken = []
        self.relay = Relay(folder, self._tell, lambda host, _code: self.woken.append(host.name))

    def send(self, name, do, **facts):
        (self.folder / name).mkdir(exist_ok=True)
        self.relay.receive(self.folder / name, {"do": do, **facts})

    def dial(self, name, call, code, is_new=False):
        self.send(name, "dial", call=call, code=code, is_new=is_new)

    def _tell(self, folder, message):
        self.heard[folder.name].append(f"{message['do']} {message['call']}")
        return folder.name not in self.away


@pytest.fixture
def visitors(tmp_path):
    visitors = Visitors(tmp_path)
    visitors.send("ada", "invite", code="secret")
    return visitors


def test_only_the_two_ends_have_a_say_in_a_call(visitors):
    visitors.dial("bob", "1", "secret")
    visitors.send("eve", "say", call="1", line="move")
    visitors.send("eve", "hang_up", call="1")
    visitors.send("eve", "withdraw", code="secret")
    visitors.send("ada", "say", call="1", line="move")
    visitors.relay.drop(visitors.folder / "ada")
    assert visitors.heard == {"ada": ["ring 1"], "bob": ["say 1", "hang_up 1"]}


def test_a_visitor_has_one_link_and_one_call(visitors):
    visitors.send("ada", "invite", code="newer")
    visitors.dial("bob", "1", "secret")
    visitors.dial("bob", "2", "newer")
    visitors.dial("bob", "3", "newer")
    assert visitors.heard == {"bob": ["refuse 1"], "ada": ["ring 2", "hang_up 2", "ring 3"]}


def test_a_link_that_was_withdrawn_stays_so_after_a_restart(visitors):
    visitors.send("ada", "withdraw", code="secret")
    restarted = Visitors(visitors.folder)
    restarted.dial("bob", "1", "secret")
    restarted.dial("bob", "2", "")
    assert restarted.heard == {"bob": ["refuse 1", "refuse 2"]}


def test_only_a_new_joiner_wakes_a_host(visitors):
    visitors.away.add("ada")
    visitors.dial("bob", "1", "secret")
    assert visitors.woken == []
    visitors.dial("bob", "2", "secret", is_new=True)
    assert visitors.woken == ["ada"]
