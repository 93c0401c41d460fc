"""A round stone, from the block characters that come nearest to a circle."""

from functools import cache

from hackenbush.drawing.cells import QUADRANTS

_BEAD = ("▗▄▖", "███", "▝▀▘")

# A cell is sampled at 8 by 8 points. Each is a bit, counted from the top left.
_ALL = (1 << 64) - 1
_QUARTERS = (0x0F0F0F0F, 0xF0F0F0F0, 0x0F0F0F0F << 32, 0xF0F0F0F0 << 32)
_BLOCKS = {
    **{
        text: sum(bits for n, bits in enumerate(_QUARTERS) if index >> n & 1)
        for index, text in enumerate(QUADRANTS[:8])
    },
    **{text: _ALL ^ (_ALL >> 8 * eighths) for eighths, text in enumerate("▁▂▃▄▅▆▇", 1)},
}


@cache
def disc(width: int, height: int, *, ascii_only: bool) -> list[list[tuple[str, bool]]]:
    """Each cell's character, and whether the stone is its background instead of its ink."""
    if width == 3 and not ascii_only:
        # A true circle this small comes out as a square with two bumps.
        return [[(" ", True) if text == "█" else (text, False) for text in line] for line in _BEAD]
    # A cell is about twice as tall as it is wide.
    radius = min(width / 2, height)
    blocks = {" ": 0} if ascii_only else _BLOCKS

    def cell(x: int, y: int) -> tuple[str, bool]:
        corner = complex(x - width / 2 + 1 / 16, 2 * y - height + 1 / 8)
        inside = sum(
            1 << n for n in range(64) if abs(corner + complex(n % 8 / 8, n // 8 / 4)) <= radius
        )
        return min(
            ((text, inverse) for inverse in (False, True) for text in blocks),
            key=lambda block: (inside ^ blocks[block[0]] ^ _ALL * block[1]).bit_count(),
        )

    return [[cell(x, y) for x in range(width)] for y in range(height)]
