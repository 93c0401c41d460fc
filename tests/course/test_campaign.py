"""What is promised of every stage of the campaign."""

import re
import subprocess
import sys
from fractions import Fraction
from functools import cache

import pytest
from rich.cells import cell_len

from hackenbush import Color, Player, Position, Stone, evaluate, parse, winning_moves
from hackenbush.course.campaign import CHAPTERS, STAGES
from hackenbush.drawing.picture import Picture
from hackenbush.i18n import LANGUAGES
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.rules import GROUND, places_of
from hackenbush.solver import TimedSolver
from hackenbush.testing import ask
from hackenbush_strategies import exact, forester, halver, planner
from tests.support import oracle
from tests.support.turns import choice_of

BY_ID = {stage.id: stage for stage in STAGES}
LATER = STAGES[len(STAGES) // 3 :]
STRATEGIES = {s.name: s for s in (halver.Halver, forester.Forester, planner.Planner, exact.Exact)}
BOARD = 48, 17

# The moves that each stage's idea points to. The person starts in all but two stages.
KEYS = {
    "tip": "a2",
    "topple": "b1",
    "rescue": "b2",
    "spare-moves": None,
    "copy": None,
    "halves": "a2 c2 e2",
    "quarters": "b3",
    "rows": "b4",
    "long-rows": "b3",
    "buried": "c1",
    "branches": "a5",
    "forks": "b2 b3 b4",
    "trunk": "c1",
    "danger": "b4",
    "orchard": "b6",
    "arch": "a3",
    "two-legs": "a1 a5",
    "dog": "a8 a18",
    "windmill": "b1",
    "shared": "b1",
    "twins": "b6",
    "nim": "b2",
    "odd-arches": "b2",
    "stems": "b1",
    "giraffe": "b2",
    "rocket": "b3",
    "balloons": "a11 a13",
    "flower-bed": "b3",
}


def number_of(text):
    return oracle.number(oracle.game_of(parse(text)))


def is_equal(stones, claim):
    if claim.startswith("*"):
        return oracle.outcome(parse(f"{stones}/{'◆' * int(claim[1:] or 1)}")) == "second"
    if re.search("[○●]", claim):
        return number_of(stones) == number_of(claim)
    terms = claim.replace("− ", "-").replace("+ ", "").split()
    if "◆" in stones:
        return terms == ["0"] and oracle.outcome(parse(stones)) == "second"
    return number_of(stones) == sum(map(Fraction, terms))


def each(stages):
    return pytest.mark.parametrize("stage", stages, ids=lambda stage: stage.id)


def distances(position):
    """How many stones each joint is from the ground."""
    found, queue = {GROUND: 0}, [GROUND]
    for joint in queue:
        for stone in position.stones:
            other = sum(stone.ends) - joint
            if joint in stone.ends and other not in found:
                found[other] = found[joint] + 1
                queue.append(other)
    return found


def meanings_of_height(start):
    """Functions that give a stone's height: of its foot, of its middle, and in the picture."""
    picture, distance = Picture(start, *BOARD), cache(distances)
    return (
        lambda position, stone: min(distance(position)[joint] for joint in stone.ends),
        lambda position, stone: sum(distance(position)[joint] for joint in stone.ends),
        lambda position, stone: -picture.marker(stone)[1],
    )


def highest(position, player, height):
    heights = {stone: height(position, stone) for stone in position.moves(player)}
    return [stone for stone in heights if heights[stone] == max(heights.values())]


def without_neutral(position):
    for stone in position.stones:
        if stone.color is Color.NEUTRAL and stone in position.stones:
            position = position.play(stone)
    return position


def test_stored_ids_stay_and_chapters_are_whole():
    assert [stage.id for stage in STAGES] == list(KEYS)
    assert [len(chapter.stages) for chapter in CHAPTERS] == [5, 5, 5, 4, 5, 4]


@each(STAGES)
def test_the_person_wins_by_the_idea_and_no_other_way(stage):
    if stage.first is stage.player:
        wins = winning_moves(stage.position, stage.player)
        assert [stone.name for stone in wins] == KEYS[stage.id].split()
    else:
        assert not TimedSolver().wins_moving_first(stage.position, stage.first)


@each(STAGES)
def test_the_picture_fits_and_the_opponent_plays_it(stage):
    assert Picture(stage.position, *BOARD).size == BOARD
    if stage.picture:
        assert places_of(stage.position) == places_of(BUILT_IN[stage.picture].position)
    side = stage.player.opponent
    assert ask(stage.opponent, stage.position, side) in stage.position.moves(side)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_are_in_every_language_and_fit(language):
    assert all(chapter.title[language] for chapter in CHAPTERS)
    for stage in STAGES:
        assert cell_len(stage.title[language]) <= 24
        assert cell_len(stage.idea[language]) <= 200


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_equation_and_lead_holds(language):
    equations, leads = [], 0
    for stage in STAGES:
        text = stage.idea[language]
        lines = [line.split(" = ") for line in text.splitlines() if " = " in line]
        equations += [(stones, claim) for stones, *claims in lines for claim in claims]
        lead = re.search(r"(?:lead by|领先) (\d+/\d+)", text)
        if lead:
            position = stage.position
            if stage.id == "flower-bed":
                position = carried_by_stems(position)
            sign = 1 if stage.player is Player.WHITE else -1
            assert evaluate(position) == sign * Fraction(lead[1]), stage.id
            leads += 1
    assert (len(equations), leads) == (12, 15)
    assert [equation for equation in equations if not is_equal(*equation)] == []


def carried_by_stems(position):
    """What stands on the neutral stones, set on the ground."""
    stems = [stone for stone in position.stones if stone.color is Color.NEUTRAL]
    tops = {max(stem.ends) for stem in stems}
    return Position(
        Stone(stone.name, stone.color, tuple(GROUND if j in tops else j for j in stone.ends))
        for stem in stems
        for stone in position.falls(stem)
        if stone is not stem
    )


def test_the_claims_in_words():
    assert is_equal("○●●○", "1 − 1/2 − 1/4 + 1/8")
    assert evaluate(BY_ID["windmill"].position.parts[0]) == 0
    for stage in STAGES[-4:]:
        assert evaluate(without_neutral(stage.position)) == 0
    for length in range(1, 9):
        assert evaluate(parse(f":G{'◆' * length}:G")) == evaluate(
            parse("◆" if length % 2 else "empty")
        )


@each(LATER)
def test_every_highest_stone_throws_the_win_away(stage):
    wins = set(winning_moves(stage.position, stage.player))
    assert stage.first is stage.player
    for height in meanings_of_height(stage.position):
        assert wins.isdisjoint(highest(stage.position, stage.player, height))


@each(LATER)
def test_no_way_of_taking_the_highest_stone_beats_the_opponent(stage):
    @cache
    def reply(position, seed):
        strategy = STRATEGIES[stage.opponent]
        return choice_of(strategy, position, stage.player.opponent, seed=seed).stone

    @cache
    def can_win(position, height, seed):
        return any(
            not left.moves(stage.player.opponent)
            or can_win(left.play(reply(left, seed)), height, seed)
            for left in map(position.play, highest(position, stage.player, height))
        )

    # exact never gives a win back, whatever its seed, and planner is slow.
    seeds = {"exact": 1, "planner": 2}.get(stage.opponent, 10)
    for height in meanings_of_height(stage.position):
        assert not any(can_win(stage.position, height, seed) for seed in range(seeds))


def test_listing_the_stages_loads_no_solver_no_plugin_and_no_checker():
    code = "import sys, hackenbush.course.campaign; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "hackenbush.course.campaign" in loaded
    assert not {"hackenbush.solver", "hackenbush.plugins", "msgspec"} & set(loaded)
