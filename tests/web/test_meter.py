"""A visitor's processor time, on a clock of the test's own."""

from unittest.mock import Mock

import pytest

from hackenbush.web.limits import Allowance, Limits


@pytest.fixture
def clock(monkeypatch):
    clock = Mock(return_value=0)
    monkeypatch.setattr("hackenbush.web.limits.monotonic", clock)
    return clock


def test_time_comes_back_up_to_the_limit(clock):
    allowance = Allowance(Limits())
    allowance.spend(181)
    assert allowance.is_overdrawn
    clock.return_value = 244
    assert (allowance.seconds, allowance.is_overdrawn, allowance.is_full) == (0, False, False)
    clock.return_value = 10_000
    assert (allowance.seconds, allowance.is_full) == (120, True)


@pytest.mark.external
def test_an_endless_search_gets_its_share_and_an_idle_bot_is_left_alone(clock):
    from hackenbush.web.meter import Meter, Usage

    limits, app, search, bot = Limits(), Mock(), Mock(), Mock()
    meter, used = Meter(limits, Allowance(limits)), 0
    for second in range(1, 1001):
        clock.return_value = second
        used += search.suspend.call_count == search.resume.call_count
        meter.enforce(Usage(app, 0, 0, 0), Usage(search, 0, used, 0), Usage(bot, 0, 0.1, 0))
    assert used == pytest.approx(120 + 1000 / 4, abs=2)
    assert app.mock_calls == bot.mock_calls == []
