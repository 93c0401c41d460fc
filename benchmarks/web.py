"""A class on one server: each visitor's memory, and a key's time against that of a lone visitor.

They play an AI, and then each other by links. Last comes one visitor's peak of memory on a grid.
Needs Linux and the extra `web`. Run: python benchmarks/web.py
"""

import asyncio
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp
import psutil

from hackenbush import fair_position, to_text

VISITORS = 30
MOVES = 5
# No game on these rows ends within that many moves.
POSITION = "xoxxoxo/xxoxoox/xooxxox/xxxooxo/xoxooxx/xoxoxxo/ooooooo"
KEYS_A_MOVE = 8
QUIET_SECONDS = 0.06
MEGABYTE = 2**20

Socket = aiohttp.ClientWebSocketResponse


async def drawn(socket: Socket, timeout: float) -> bytes:
    """The next output for the terminal. Messages for the page are passed over."""
    message = await socket.receive(timeout)
    while message.type is aiohttp.WSMsgType.TEXT:
        message = await socket.receive(timeout)
    assert isinstance(message.data, bytes), "The visit has ended."
    return message.data


async def wait_for(socket: Socket, text: str) -> None:
    seen = b""
    while text.encode() not in seen:
        seen += await drawn(socket, 120)


async def last_output(socket: Socket, quiet: float) -> float:
    """When the screen last changed, before it stood still for `quiet` seconds."""
    last = perf_counter()
    with suppress(TimeoutError):
        while await drawn(socket, quiet):
            last = perf_counter()
    return last


async def arrive(session: aiohttp.ClientSession, link: str, number: int, to: str = "") -> Socket:
    socket = await session.ws_connect(
        f"{link}socket?width=120&height=30&link={to}",
        origin=link.rsplit("/", 2)[0],
        headers={"Cookie": f"hackenbush-visitor={number}"},
    )
    await wait_for(socket, "Menu")
    return socket


async def arrive_in_pair(session: aiohttp.ClientSession, link: str, number: int) -> list[Socket]:
    """One visitor makes a link, and the next opens it."""
    host = await arrive(session, link, number)
    await host.send_json(["stdin", "\x10friend\r"])
    await wait_for(host, "No clock")
    await host.send_json(["stdin", "\x1b[B\x1b[B\r"])  # With a clock, which redraws each second.
    message = await host.receive(120)
    while '"share"' not in str(message.data):
        message = await host.receive(120)
    friend = await arrive(session, link, number + 1, to=message.json()[1]["link"])
    return [host, friend]


async def press_keys(socket: Socket, rng: Random) -> list[float]:
    """Move the cursor at two keys a second, and return the times of the keys."""
    times = []
    for _ in range(KEYS_A_MOVE):
        began = perf_counter()
        await socket.send_json(["stdin", "\t"])
        await drawn(socket, 60)
        times.append(await last_output(socket, QUIET_SECONDS) - began)
        await last_output(socket, rng.uniform(0.2, 0.7))
    return times


async def play(table: list[Socket], rng: Random) -> list[float]:
    """Have one visitor play greedy, or two play each other. Return the times of the cursor keys."""
    times = []
    await asyncio.sleep(rng.uniform(0.5, 5))
    for _ in range(MOVES):
        await asyncio.gather(*(last_output(socket, 0.5) for socket in table))
        for some in await asyncio.gather(*(press_keys(socket, rng) for socket in table)):
            times += some
        for mover, other in zip(table, reversed(table), strict=True):
            await mover.send_json(["stdin", "\r"])
            await wait_for(other, "greedy took" if other is mover else "Friend took")
    return times


def cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(one.cpu_times()[:2]) for one in [server, *server.children(recursive=True)])


def megabytes(server: psutil.Process, kind: str) -> float:
    """The memory of all the visitors' processes."""
    total = 0
    for child in server.children(recursive=True):
        with suppress(psutil.Error):
            total += getattr(child.memory_full_info(), kind)
    return total / MEGABYTE


async def measure(server: psutil.Process, link: str, numbers: range, *, in_pairs: bool) -> float:
    """Print what a class costs, and return the median time of a key."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        began = perf_counter()
        if in_pairs:
            tables = await asyncio.gather(*(arrive_in_pair(session, link, n) for n in numbers[::2]))
        else:
            sockets = await asyncio.gather(*(arrive(session, link, n) for n in numbers))
            tables = [[socket] for socket in sockets]
        arrival = perf_counter() - began
        began, used = perf_counter(), cpu_seconds(server)
        games = await asyncio.gather(*map(play, tables, map(Random, numbers)))
        cores = (cpu_seconds(server) - used) / (perf_counter() - began)
        shared, resident = (megabytes(server, kind) / len(numbers) for kind in ("pss", "rss"))
    times = [seconds for game in games for seconds in game]
    print(
        f"{len(numbers):>2} {'in pairs' if in_pairs else 'at once'}: all in after {arrival:.1f} s; "
        f"{cores:.2f} cores busy; each {shared:.0f} MB (PSS), {resident:.0f} MB (RSS); "
        f"a key {median(times) * 1e3:.1f} ms, 95% within {quantiles(times, n=20)[-1] * 1e3:.1f} ms"
    )
    return median(times)


async def peak_on_a_grid(server: psutil.Process, link: str, visitors: int) -> float:
    """The most memory for each visitor, while all move, ask for a hint, review and play rated."""
    peak = 0.0
    async with aiohttp.ClientSession() as session:
        sockets = [await arrive(session, link, number) for number in range(visitors)]
        for keys in ("\t\r", "t", "\t\r", "a", "\x1b", "f", "\t\r"):
            for socket in sockets:
                await socket.send_json(["stdin", keys])
            for _ in range(30):
                await asyncio.gather(*(last_output(socket, 0.1) for socket in sockets))
                peak = max(peak, megabytes(server, "pss"))
    return peak / visitors


@contextmanager
def serving(position: str, opponent: str) -> Iterator[tuple[psutil.Process, str]]:
    with TemporaryDirectory() as home:
        environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        config = Path(home, "config.toml")
        config.write_text(f'[game]\nposition = """{position}"""\nwhite = "{opponent}"')
        command = [sys.executable, "-m", "hackenbush", "serve", "--port", "0", "--config", config]
        with psutil.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                yield server, server.stdout.readline().strip()
            finally:
                server.terminate()


def main() -> None:
    with serving(POSITION, "greedy") as (server, link):
        alone = asyncio.run(measure(server, link, range(1), in_pairs=False))
    for in_pairs in (False, True):
        with serving(POSITION, "greedy") as (server, link):
            together = asyncio.run(measure(server, link, range(VISITORS), in_pairs=in_pairs))
            own = server.memory_full_info().pss / MEGABYTE
        print(f"   a key takes {together / alone:.2f}x; the server itself has {own:.0f} MB (PSS)")
    for visitors in (1, 2):
        with serving(to_text(fair_position("grids", 64, seed=1)), "neural") as (server, link):
            peak = asyncio.run(peak_on_a_grid(server, link, visitors))
        print(f"{visitors} on a grid against neural: at most {peak:.0f} MB (PSS) each")


if __name__ == "__main__":
    main()
