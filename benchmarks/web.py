"""A class on one server: each visitor's memory, and a key's time against that of a lone visitor.

Needs Linux and the extra `web`. Run: python benchmarks/web.py
"""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp
import psutil

VISITORS = 30
MOVES = 5
# No game on these rows ends within that many moves.
POSITION = "xoxxoxo/xxoxoox/xooxxox/xxxooxo/xoxooxx/xoxoxxo/ooooooo"
KEYS_A_MOVE = 8
QUIET_SECONDS = 0.06
MEGABYTE = 2**20

Socket = aiohttp.ClientWebSocketResponse


async def wait_for(socket: Socket, text: str) -> None:
    seen = b""
    while text.encode() not in seen:
        seen += await socket.receive_bytes(timeout=120)


async def last_output(socket: Socket, quiet: float) -> float:
    """When the screen last changed, before it stood still for `quiet` seconds."""
    last = perf_counter()
    with suppress(TimeoutError):
        while await socket.receive_bytes(timeout=quiet):
            last = perf_counter()
    return last


async def arrive(session: aiohttp.ClientSession, link: str, number: int) -> Socket:
    socket = await session.ws_connect(
        f"{link}socket?width=120&height=30",
        origin=link.rsplit("/", 2)[0],
        headers={"Cookie": f"hackenbush-visitor={number}"},
    )
    await wait_for(socket, "Menu")
    return socket


async def play(socket: Socket, rng: Random) -> list[float]:
    """Play against greedy at two keys a second. Return the times of the cursor keys."""
    times = []
    await last_output(socket, rng.uniform(0.5, 5))
    for _ in range(MOVES):
        for _ in range(KEYS_A_MOVE):
            began = perf_counter()
            await socket.send_json(["stdin", "\t"])
            await socket.receive_bytes(timeout=60)
            times.append(await last_output(socket, QUIET_SECONDS) - began)
            await last_output(socket, rng.uniform(0.2, 0.7))
        await socket.send_json(["stdin", "\r"])
        await wait_for(socket, "greedy took")
        await last_output(socket, 1)
    return times


def cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(one.cpu_times()[:2]) for one in [server, *server.children(recursive=True)])


async def measure(server: psutil.Process, link: str, numbers: range) -> list[float]:
    async with aiohttp.ClientSession() as session:
        began = perf_counter()
        sockets = await asyncio.gather(*(arrive(session, link, number) for number in numbers))
        arrival = perf_counter() - began
        began, used = perf_counter(), cpu_seconds(server)
        games = await asyncio.gather(*map(play, sockets, map(Random, numbers)))
        cores = (cpu_seconds(server) - used) / (perf_counter() - began)
        memory = [child.memory_full_info() for child in server.children(recursive=True)]
    times = [seconds for game in games for seconds in game]
    shared, resident = (
        sum(getattr(one, kind) for one in memory) / len(numbers) / MEGABYTE
        for kind in ("pss", "rss")
    )
    print(
        f"{len(numbers):>2} at once: all in after {arrival:.1f} s; {cores:.2f} cores busy; "
        f"each {shared:.0f} MB (PSS), {resident:.0f} MB (RSS); "
        f"a key {median(times) * 1e3:.1f} ms, 95% within {quantiles(times, n=20)[-1] * 1e3:.1f} ms"
    )
    return times


def main() -> None:
    with TemporaryDirectory() as home:
        environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        config = Path(home, "config.toml")
        config.write_text(f'[game]\nposition = "{POSITION}"')
        command = [sys.executable, "-m", "hackenbush", "serve", "--port", "0", "--config", config]
        with psutil.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                link = server.stdout.readline().strip()
                alone = asyncio.run(measure(server, link, range(1)))
                together = asyncio.run(measure(server, link, range(1, VISITORS + 1)))
                print(f"the server itself: {server.memory_full_info().pss / MEGABYTE:.0f} MB (PSS)")
            finally:
                server.terminate()
    print(f"a key with {VISITORS} visitors: {median(together) / median(alone):.2f}x")


if __name__ == "__main__":
    main()
