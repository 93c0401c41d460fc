"""The stages of the campaign. Tests prove that each can be won, and every figure in its text."""

from dataclasses import dataclass, replace
from functools import cached_property

from hackenbush.messages import Phrase
from hackenbush.positions import BUILT_IN
from hackenbush.positions.notation import parse
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules import Player, Position, places_of

_COLORS = {glyph: color for color, glyph in GLYPHS.items()}


@dataclass(frozen=True)
class Stage:
    """A game that the person can win, and the one idea that wins it."""

    id: str
    """Its key in the progress file, which must never change."""
    chapter: Phrase
    title: Phrase
    idea: Phrase
    lesson: str
    """The id of the lesson that teaches the idea."""
    player: Player
    """The person's side."""
    first: Player
    opponent: str
    """The name of a bundled strategy."""
    stones: str
    """The position as notation or, with `picture`, a colour for each stone in name order."""
    picture: str = ""
    """The name of the built-in position that gives the shape."""

    @cached_property
    def position(self) -> Position:
        if not self.picture:
            return parse(self.stones)
        shape = BUILT_IN[self.picture].position
        pairs = zip(shape.stones, self.stones, strict=True)
        stones = [replace(stone, color=_COLORS[sign]) for stone, sign in pairs]
        return Position(stones, places_of(shape))


_FIRST_STEPS = Phrase("First steps")
_FRACTIONS = Phrase("Fractions")
_TREES = Phrase("Trees")
_CYCLES = Phrase("Cycles")
_NEUTRAL = Phrase("Neutral stones")
_PICTURES = Phrase("Three colours")

STAGES = (
    Stage(
        "tip",
        _FIRST_STEPS,
        Phrase("The last move wins"),
        Phrase(
            "You take ○, and Black takes ●. When a stone is taken, all after it in its row fall "
            "too. Whoever has nothing left to take loses, so make your stones last."
        ),
        lesson="rules",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="random",
        stones="○○/●",
    ),
    Stage(
        "topple",
        _FIRST_STEPS,
        Phrase("Timber!"),
        Phrase(
            "A stone that falls is a move that its owner never gets. You are outnumbered, so look "
            "at what would fall with each of yours."
        ),
        lesson="rules",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="climber",
        stones="○/○●●●/●",
    ),
    Stage(
        "rescue",
        _FIRST_STEPS,
        Phrase("Use it or lose it"),
        Phrase(
            "Now you take ●. A stone that comes after one of White's can be brought down at any "
            "moment. The others will wait for you."
        ),
        lesson="counting",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="greedy",
        stones="●●/○●/○",
    ),
    Stage(
        "spare-moves",
        _FIRST_STEPS,
        Phrase("Spare moves"),
        Phrase(
            "A row of one colour is a store of moves. With equal stores, whoever starts runs out "
            "first. White starts, so count, and waste nothing."
        ),
        lesson="zero",
        player=Player.BLACK,
        first=Player.WHITE,
        opponent="climber",
        stones="●●●/○○○○○/●●",
    ),
    Stage(
        "copy",
        _FIRST_STEPS,
        Phrase("Copycat"),
        Phrase(
            "Each row here has a twin with the colours swapped. Black starts. While you keep the "
            "twins alike, you will always have an answer."
        ),
        lesson="zero",
        player=Player.WHITE,
        first=Player.BLACK,
        opponent="halver",
        stones="○●○/●○●/●●○○/○○●●",
    ),
    Stage(
        "halves",
        _FRACTIONS,
        Phrase("Half a move"),
        Phrase(
            "White's moves count plus, and Black's minus. A stone that follows the other colour "
            "counts half:\n\n"
            "○● = 1 − 1/2\n●○ = -1 + 1/2\n\n"
            "You lead by 1/2. Spend no more than that."
        ),
        lesson="half",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="halver",
        stones="●○/○○○/●○/●/●○",
    ),
    Stage(
        "quarters",
        _FRACTIONS,
        Phrase("Small change"),
        Phrase(
            "The stone after that is halved once more:\n\n"
            "○●● = 1 − 1/2 − 1/4\n\n"
            "A move costs you what it takes off the board. You lead by 1/4, so even a half is too "
            "much."
        ),
        lesson="rows",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="halver",
        stones="●○/○●●/●○/○/●○",
    ),
    Stage(
        "rows",
        _FRACTIONS,
        Phrase("The rule for rows"),
        Phrase(
            "Once the colour has changed, each stone counts half the one before, whoever owns "
            "it:\n\n"
            "○●●○ = 3/8\n\n"
            "That is 1 − 1/2 − 1/4 + 1/8. You lead by 1/8. A big haul may not be a bargain."
        ),
        lesson="rows",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="halver",
        stones="○●●/●○●○/○●",
    ),
    Stage(
        "long-rows",
        _FRACTIONS,
        Phrase("Far is not cheap"),
        Phrase(
            "The halving starts only where the colour first changes:\n\n"
            "○○● = 1 + 1 − 1/2\n\n"
            "So count from there, and not from the start of the row. You lead by 1/4."
        ),
        lesson="rows",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="halver",
        stones="○○○●/●○●/●●",
    ),
    Stage(
        "buried",
        _FRACTIONS,
        Phrase("Buried treasure"),
        Phrase(
            "What falls with your stone pays you back. Your best move in a row costs just what the "
            "row's tip counts, even if the tip is not yours. You lead by 1/8."
        ),
        lesson="rows",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="halver",
        stones="●○○/○●○/○●●●/●○",
    ),
    Stage(
        "branches",
        _TREES,
        Phrase("Branches are rows"),
        Phrase(
            "Rows can grow upward, and fork. Read each branch as a row that starts at the fork, "
            "and add them up:\n\n"
            "○(○;○●) = 1 + 1 + 1/2\n\n"
            "You lead by 1/4."
        ),
        lesson="trees",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="halver",
        stones="○(○○●;○●●)/●●●○",
    ),
    Stage(
        "forks",
        _TREES,
        Phrase("A crowded fork"),
        Phrase(
            "Twigs side by side weigh on a stone as if they were stacked:\n\n"
            "○(●;●) = ○●● = 1/4\n\n"
            "The more there are, the less one of them costs. You lead by 1/8."
        ),
        lesson="trees",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="forester",
        stones="○●●/○(●;●;●)/●○",
    ),
    Stage(
        "trunk",
        _TREES,
        Phrase("A heavy load"),
        Phrase(
            "Each move of Black's that a ○ carries halves what the whole tree is worth:\n\n"
            "○(●;●●) = 1/8\n\n"
            "Giving up a tree costs only what it is worth. You lead by 1/16."
        ),
        lesson="trees",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="forester",
        stones="○(●;●;●)/●(○;○○)/○(●●;●●)",
    ),
    Stage(
        "danger",
        _TREES,
        Phrase("Whose trunk is it?"),
        Phrase(
            "Two trees have the same crown. On a trunk of yours it keeps its full worth. On "
            "White's it is in danger, and a move in it costs less. You lead by 1/4."
        ),
        lesson="trees",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="forester",
        stones="●●(●;○●)/○(●;○●)/○○●",
    ),
    Stage(
        "orchard",
        _TREES,
        Phrase("The orchard"),
        Phrase(
            "Value each tree from its tips down. A tree worth so many quarters has a move that "
            "costs 1/4 or less, and so on: look for the finest fraction. You lead by 1/16."
        ),
        lesson="trees",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="forester",
        stones="●●○●●○●○●○●○●●○○○○●●",
        picture="orchard",
    ),
    Stage(
        "arch",
        _CYCLES,
        Phrase("The arch"),
        Phrase(
            "An arch stands on two feet, so the first cut brings nothing down. It leaves two rows. "
            "Picture them before you cut, and add them up. You lead by 1/2."
        ),
        lesson="cycles",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="forester",
        stones=":G○●○○●●●●:G/○○○",
    ),
    Stage(
        "two-legs",
        _CYCLES,
        Phrase("Two legs"),
        Phrase(
            "What stands on two legs falls only when both are gone. A move that brings nothing "
            "down can still be cheap, if it puts a load in danger. You lead by 1/4."
        ),
        lesson="cycles",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="forester",
        stones="●:A○(○;○)/●:A/●●○/○●/○",
    ),
    Stage(
        "dog",
        _CYCLES,
        Phrase("Safe and sound"),
        Phrase(
            "A stone is safe if your own stones join it to the ground, however long the way. Black "
            "can never bring it down, so keep it for later. Trace your paths. You lead by 1/2."
        ),
        lesson="cycles",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="planner",
        stones="○○○○○○●○●●●○●●●○●○●",
        picture="dog",
    ),
    Stage(
        "windmill",
        _CYCLES,
        Phrase("Much ado about zero"),
        Phrase(
            "A part that is worth 0 is lost by whoever starts in it, however large it is. The mill "
            "is such a part. Play there only to answer White. You lead by 1/8."
        ),
        lesson="simplest",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="planner",
        stones="●●○○○●○○●○●●●○●○●○●○○○",
        picture="windmill",
    ),
    Stage(
        "shared",
        _NEUTRAL,
        Phrase("First come, first served"),
        Phrase(
            "Either side may take a neutral ◆. Your own stones will wait for you, but a ◆ that you "
            "leave is a move for Black."
        ),
        lesson="neutral",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="planner",
        stones="○○○/◆◆/●●●",
    ),
    Stage(
        "twins",
        _NEUTRAL,
        Phrase("Make them twins"),
        Phrase(
            "Two neutral parts of the same shape cancel, because the second player can copy each "
            "move:\n\n"
            "◆◆◆/◆◆◆ = 0\n\n"
            "These trees are nearly alike. Spot the difference."
        ),
        lesson="neutral",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="exact",
        stones="◆◆(◆;◆◆)/◆(◆(◆;◆◆);◆)",
    ),
    Stage(
        "nim",
        _NEUTRAL,
        Phrase("Nim"),
        Phrase(
            "Split the length of each row into 4, 2 and 1, each used once at most: 7 is 4 + 2 + 1. "
            "If all the pieces pair off, whoever starts loses:\n\n"
            "◆/◆◆/◆◆◆ = 0\n\n"
            "Leave that after each move."
        ),
        lesson="nim",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="exact",
        stones="◆◆◆◆/◆◆◆/◆◆◆◆◆",
    ),
    Stage(
        "odd-arches",
        _NEUTRAL,
        Phrase("Odd or even"),
        Phrase(
            "A neutral arch is simpler than it looks. With an even number of stones it is worth 0. "
            "With an odd number it plays like a single ◆."
        ),
        lesson="fusion",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="exact",
        stones=":G◆◆◆◆◆:G/◆◆◆/:G◆◆◆◆:G",
    ),
    Stage(
        "stems",
        _NEUTRAL,
        Phrase("Count the flowers"),
        Phrase(
            "A flower is petals of one colour on a neutral stem. Petals matter little, since one "
            "cut takes them all. What counts is flowers: get two ahead, and you win."
        ),
        lesson="flowers",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="exact",
        stones="◆(○;○)/◆(●;●;●)/◆◆○",
    ),
    Stage(
        "giraffe",
        _PICTURES,
        Phrase("The giraffe"),
        Phrase(
            "The ○ and ● that need no ◆ to stand are worth 0 here. Set them aside, and picture "
            "each ◆ on the ground with what it carries. How high it sits makes no difference."
        ),
        lesson="mountain",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="exact",
        stones="●●●○○◆○○○○●○○●●◆●◆○○●",
        picture="giraffe",
    ),
    Stage(
        "rocket",
        _PICTURES,
        Phrase("The rocket"),
        Phrase(
            "The ○ and ● are worth 0 again, so treat them as ground. Then a chain of ◆ that "
            "touches them at both ends is an arch, even if it is one stone long, or upside down."
        ),
        lesson="fusion",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="exact",
        stones="●●●●○○○○●●○○◆◆◆○●◆◆",
        picture="rocket",
    ),
    Stage(
        "balloons",
        _PICTURES,
        Phrase("Balloons"),
        Phrase(
            "The child is worth 0, and each balloon is a flower. You cannot get two ahead this "
            "time, but opposite flowers cancel:\n\n"
            "◆○/◆● = 0"
        ),
        lesson="weight",
        player=Player.BLACK,
        first=Player.BLACK,
        opponent="exact",
        stones="○○●●●○○●◆●◆○◆○",
        picture="balloons",
    ),
    Stage(
        "flower-bed",
        _PICTURES,
        Phrase("The flower bed"),
        Phrase(
            "What stands without the two ◆ is worth 0, so whoever takes one of them loses when the "
            "other goes. That makes them as firm as ground. The real game is in what they carry, "
            "where you lead by 1/8."
        ),
        lesson="mountain",
        player=Player.WHITE,
        first=Player.WHITE,
        opponent="exact",
        stones="●●●○●●○◆○●●●○○○◆●○○●○●○",
        picture="flowers",
    ),
)
