"""Writes the manual's screenshots anew: python -m tests.support.screenshots"""

import asyncio
import os
import re
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.cells import cell_len

from tests.support.scenes import SCENES

IMAGES = Path(__file__).parents[2] / "docs" / "images"
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
EIGHTHS = {"▂": 2, "▆": 6}
TEXT = re.compile(r'<text class="([\w-]+)" x="([\d.]+)" y="([\d.]+)"[^>]*>(.*?)</text>')
SHOTS = {
    "game": ("flowers", "en"),
    "game-zh": ("flowers", "zh"),
    "campaign": ("campaign", "en"),
    "explain": ("explain", "en"),
    "review": ("review", "en"),
    "phone": ("puzzle", "en", True),
}


async def shoot(name, language, touch=False):
    scene = SCENES[name]
    app = scene.make_app(language=language, touch=touch)
    async with app.run_test(size=(40, 35) if touch else (80, 24)) as pilot:
        await scene.run(pilot)
        svg = pilot.app.export_screenshot(title="hackenbush-tui", simplify=True)
    colors = dict(re.findall(r"\.([\w-]+) \{ fill: (#\w+)", svg))
    return TEXT.sub(lambda found: solid_blocks(found, colors), svg)


def solid_blocks(found, colors):
    """Draw a text's block characters as rectangles. A font's leave gaps between the lines."""
    name, left, baseline, text = found.groups()
    x, top, path = float(left), float(baseline) - 18.5, ""
    for character in unescape(text):
        for quarter in range(4):
            if max(QUARTERS.find(character), 0) >> quarter & 1:
                path += (
                    f"M{x + quarter % 2 * 6.1:.1f} {top + quarter // 2 * 12.2:.1f}h6.1v12.3h-6.1z"
                )
        if character in EIGHTHS:
            path += f"M{x:.1f} {top + 24.6:.1f}h12.2v-{EIGHTHS[character] * 3.05:.1f}h-12.2z"
        x += 12.2 * cell_len(character)
    if not path:
        return found[0]
    blocks = QUARTERS + "".join(EIGHTHS)
    rest = re.sub(f"[{blocks[1:]}]", "&#160;", found[0]) if text.strip(blocks) else ""
    return f'{rest}<path fill="{colors[name]}" shape-rendering="crispEdges" d="{path}"/>'


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    for file, shot in SHOTS.items():
        with TemporaryDirectory() as home:
            for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
                os.environ[variable] = home
            (IMAGES / f"{file}.svg").write_text(asyncio.run(shoot(*shot)), encoding="utf-8")
