import json
import os
from pathlib import Path

import pytest

from hackenbush.config import paths
from hackenbush.course.bookmark_store import BookmarkStore
from hackenbush.course.bookmarks import EditorBookmark, LessonBookmark, Moves, StageBookmark
from hackenbush.course.campaign import STAGES
from hackenbush.course.lessons.lesson import parse_lesson
from hackenbush.rules import Game
from tests.support.lessons import WEEK_ONE

FORMAT_1 = Path(__file__).with_name("bookmarks-1.json")
HELPED = StageBookmark("tip", helped=True, state="begun")


def drawing(name, length=1):
    return EditorBookmark(name, "o" * length, state="begun")


def test_format_1_is_read_whole():
    last = paths.bookmarks_folder() / "last.json"
    last.parent.mkdir(parents=True)
    last.write_bytes(FORMAT_1.read_bytes())
    screens = BookmarkStore().last_screens(pytest.fail)
    last.unlink()
    BookmarkStore().keep_screens(screens)
    assert json.loads(last.read_bytes()) == json.loads(FORMAT_1.read_bytes())


def test_a_steps_id_is_the_same_in_every_release():
    assert parse_lesson("file:week", WEEK_ONE).step_ids[1:3] == ["c689aea0-1", "40fb92f5-1"]


def test_two_apps_keep_each_others_attempts_and_the_last_to_act_has_the_place():
    one, other = BookmarkStore(), BookmarkStore()
    one.keep_screens([HELPED])
    other.keep_screens([drawing("a")])
    one.keep_screens([HELPED])
    BookmarkStore().keep_screens([])
    assert one.last_screens(pytest.fail) == [drawing("a")]
    assert other.find(StageBookmark("tip")) == HELPED


@pytest.mark.parametrize(
    "content",
    ["", "[]", "[" * 100_000, '{"version": 2}', '{"version": 1, "screens": [{"screen": "chess"}]}'],
    ids=["empty", "list", "deep", "newer", "unknown"],
)
def test_an_attempt_that_cannot_be_read_is_passed_over_and_left_alone(content):
    BookmarkStore().keep(HELPED)
    (file,) = paths.bookmarks_folder().iterdir()
    file.write_text(content)
    store = BookmarkStore()
    assert store.to_offer() is None
    assert not store.find(StageBookmark("tip")).helped
    store.keep(StageBookmark("tip"))
    assert file.read_text() == content


def test_the_oldest_drawings_make_room_but_never_at_the_cost_of_a_stage():
    store = BookmarkStore()
    for age, bookmark in enumerate([HELPED, *(drawing(name, 400_000) for name in "abcd")]):
        before = set(paths.bookmarks_folder().glob("*"))
        store.keep(bookmark)
        (file,) = set(paths.bookmarks_folder().glob("*")) - before
        os.utime(file, (age, age))
    kept = [name for name in "abcd" if store.find(EditorBookmark(name, "")).text]
    assert (kept, store.find(StageBookmark("tip"))) == (["b", "c", "d"], HELPED)


def test_one_that_is_too_large_is_reported_and_lasts_until_the_app_ends():
    failures = []
    store = BookmarkStore(failures.append, max_megabytes=0.001)
    store.keep(drawing("a"))
    store.keep(drawing("a", 2000))
    assert len(failures) == 1
    assert store.find(EditorBookmark("a", "")) == drawing("a", 2000)
    assert BookmarkStore().find(EditorBookmark("a", "")) == drawing("a")


def test_a_files_name_need_not_be_unicode():
    bookmark = LessonBookmark("file:caf\udce9", file="/caf\udce9.toml", state="begun")
    BookmarkStore().keep(bookmark)
    assert BookmarkStore().find(LessonBookmark(bookmark.lesson)) == bookmark


def test_moves_are_replayed_as_far_as_they_are_legal_and_their_words_stay_text():
    game = Game(STAGES[0].position, STAGES[0].first)
    Moves((("a2", "human", "\x1b[2J"), ("z9", "random", ""))).replay(game)
    assert [move.stone.name for move in game.played] == ["a2"]
    assert "\x1b" not in game.moves[0].comment
