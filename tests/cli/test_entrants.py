"""Entrants with options or by path, in each command that takes them."""

import json
from pathlib import Path

import pytest

from hackenbush.config import Settings
from hackenbush.plugins.entrants import split_entrant
from hackenbush.plugins.errors import OptionError
from hackenbush.plugins.names import find_bot
from tests.support.arena import QUICK, TINY, by_name, column, job_in_this_process  # noqa: F401
from tests.support.command import refusal, run, run_json, words_of
from tests.support.engines import write_engine
from tests.support.sample_plugins import plugin_source, write_plugin

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")

OPTIONS = """\
@dataclass(frozen=True)
class Options:
    depth: int = 2
    maxWidth: float = 1.0
    tag: str = ""
    quick: bool = False
    weights: tuple[int, ...] = ()
"""
TELL = "return Choice(turn.moves[0], repr(astuple(self.options)))"


def move(entrant, *more):
    return "move", "oo/x", "--strategy", entrant, "--player", "white", *more


def write_package(folder, choose):
    module = folder / "src" / "hackenbush_mine"
    module.mkdir(parents=True)
    (module / "__init__.py").write_text(plugin_source("mine", choose))
    project = '[project]\nname = "mine"\n[project.entry-points.hackenbush]\n'
    (folder / "pyproject.toml").write_text(project + 'mine = "hackenbush_mine"')


@pytest.mark.parametrize(
    ("text", "base", "options"),
    [
        ("mine:depth=3,style=deep", "mine", "depth=3,style=deep"),
        ("m:depth=3", "m", "depth=3"),
        ("a:b:depth=3", "a:b", "depth=3"),
        ("mine:book=data/a:b=c.py", "mine", "book=data/a:b=c.py"),
        ("runs/12:30/rate=1/mine.py", "runs/12:30/rate=1/mine.py", ""),
        (r"C:\rate=1\mine.py", r"C:\rate=1\mine.py", ""),
        (r"C:\bots\mine.py:book=D:\book.bin", r"C:\bots\mine.py", r"book=D:\book.bin"),
        ("C:mine.py:depth=3", "C:mine.py", "depth=3"),
    ],
)
def test_options_begin_at_the_colon_before_the_first_key(text, base, options):
    assert split_entrant(text) == (base, options)


def test_each_value_is_read_as_its_options_type_and_goes_over_the_configs(desk):
    write_plugin(desk / "Old", "mine", TELL, top="from dataclasses import astuple", body=OPTIONS)
    (desk / "my.toml").write_text("[opponents.mine]\ndepth = 7\nmaxwidth = 9")
    entrant = "Old/mine.py:MAXWIDTH=.5, tag=1.10,weights=[1,2],quick=True"
    answer = run_json(*move(entrant, "--config", "my.toml"))
    assert answer["comment"] == "(7, 0.5, '1.10', True, (1, 2))"
    answer = run_json(*move('mine:tag="a,b=[c",depth=3', "--plugin", "Old", "--in-process"))
    assert answer["comment"] == "(3, 1.0, 'a,b=[c', False, ())"


def test_an_entrant_has_its_name_as_typed_and_its_own_seconds():
    names = "Club:seconds=2", "club:slip=0"
    report = run_json("arena", *names, *TINY, "--seconds", 1)
    facts = [
        (entrant["name"], entrant["strategy"], entrant["options"], entrant["seconds"])
        for entrant in report["terms"]["entrants"]
    ]
    assert facts == [(names[0], "exact", {"slip": 0.1}, 2), (names[1], "exact", {"slip": 0}, 1)]
    again = run_json(*words_of(report["terms"]["command"])[1:], "--jobs", 1)
    assert again["terms"] == report["terms"]


def test_versions_of_one_strategy_each_play_their_own_code(desk):
    write_package(desk / "new", "raise ValueError('new package')")
    write_package(desk / "old", "raise ValueError('old package')")
    write_plugin(desk, "mine", "raise ValueError('one file')")
    write_engine(desk / "cpp", "mine", "say('move', 'z9')")
    words = {
        "./new": "new package",
        "old/": "old package",
        str(desk / "mine.py"): "one file",
        "cpp/mine.engine.toml:seconds=9": "z9",
    }
    report = run_json("arena", *words, *TINY)
    for name, fault in column(report, "first_fault").items():
        assert words.pop(name) in fault["cause"]
    assert not words


@pytest.mark.parametrize(
    ("entrant", "said"),
    [
        ("exact:slp=1", "exact:slp=1 has no option slp. Did you mean slip?"),
        ("exact:slip=much", 'cannot take slip = "much"'),
        ("exact:slip=0,Slip=1", "sets slip twice"),
        ("exact:slip=0,fast", '"fast" where KEY=VALUE'),
        ("exact:slip=[0,seconds=1", "bracket"),
        ("exact:seconds=0", "cannot take seconds = 0"),
        ("exact:seconds=nan", "cannot take seconds = nan"),
        ("exact:slip", "no strategy called exact:slip. Options are written as"),
        ("exact,slip=0", "Options are written as"),
        ("exat:slip=0", "Did you mean exact?"),
        ("human:seconds=1", "person"),
        ("old/mine.py:depth=3", "no file or folder old/mine.py."),
        ("./notes.txt", "./notes.txt is not a .py file"),
        ("./class", "./class holds several plugins: ann, bob."),
        ("class", "write ./class"),
        ("two.py", "two.py holds several strategies: one, other."),
    ],
)
def test_a_bad_entrant_is_named_before_any_game(desk, entrant, said):
    (desk / "notes.txt").write_text("raise SystemExit")
    write_plugin(desk / "class", "ann")
    write_plugin(desk / "class", "bob")
    two = plugin_source("one").replace("[Subject]", "[Subject, Other]")
    (desk / "two.py").write_text(two + "class Other(Subject):\n    name = 'other'")
    assert said in refusal("arena", "greedy", entrant, *TINY, "--save", "games")
    assert not (desk / "games").exists()


def test_a_broken_file_stops_the_exam_with_its_fault(desk):
    write_plugin(desk, "mine", top="def broken(:")
    result = run("exam", "greedy", "mine.py")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "mine.py failed: it does not compile" in result.stderr


def test_a_name_that_exists_keeps_its_meaning(desk):
    (desk / "odd.py").write_text(plugin_source("exact:slip=1", "return Choice(turn.moves[0], '!')"))
    (desk / "my.toml").write_text('[opponents."odd.py"]\nstrategy = "greedy"')
    assert run_json(*move("exact:slip=1", "--plugin", "odd.py"))["comment"] == "!"
    assert run_json(*move("odd.py", "--config", "my.toml")) == run_json(*move("greedy"))


def test_no_submission_takes_the_place_of_a_bundled_entrant(desk):
    write_plugin(desk / "class", "greedy", "return None")
    report = run_json("arena", "greedy:seconds=1", "random", "--plugin", "class", *TINY)
    assert set(column(report, "faults").values()) == {0}


def test_a_path_to_a_bundled_strategy_is_not_exempt_from_no_solver():
    from hackenbush_strategies import exact

    report = run_json("arena", exact.__file__, "exact:slip=0", "--no-solver", *QUICK, "--games", 2)
    assert "not allowed" in by_name(report)[exact.__file__]["first_fault"]["cause"]
    assert column(report, "faults")["exact:slip=0"] == 0


def test_each_path_learns_on_its_own_and_plays_by_that_under_no_learning(desk):
    learn = """\
    def game_over(self, won):
        with open(self.data_dir / "diary", "a") as diary:
            diary.write(VERSION)
    """
    recall = "assert (self.data_dir / 'diary').read_text() == VERSION * 2; return turn.moves[0]"
    for version in "ab":
        write_plugin(desk / version, "mine", top=f"VERSION = {version!r}", body=learn)
    run_json("arena", "a/mine.py", "b/mine.py", *TINY)
    for version in "ab":
        write_plugin(desk / version, "mine", recall, top=f"VERSION = {version!r}")
    report = run_json("arena", "./a/mine.py", desk / "b" / "mine.py", *TINY, "--no-learning")
    assert set(column(report, "faults").values()) == {0}


def test_an_author_hears_that_a_path_lacks_what_the_name_has_learned(desk):
    write_plugin(desk, "mine", "(self.data_dir / 'diary').touch(); return turn.moves[0]")
    run(*move("mine", "--plugin", "mine.py"))
    assert "mine.py starts with an empty data_dir" in run(*move("mine.py")).stderr
    assert not run(*move("mine.py")).stderr


def test_a_saved_contest_resumes_until_the_file_changes(desk):
    write_plugin(desk / "Old", "mine", body=OPTIONS)
    command = "arena", "Old/mine.py:depth=3", "greedy", *TINY, "--save", "games"
    run_json(*command)
    first, _ = sorted((desk / "games").iterdir())
    assert json.loads(first.read_text())["white"] == "Old/mine.py:depth=3"
    first.unlink()
    assert "1 of 2 games have been played" in run(*command, "--resume").stderr
    write_plugin(desk / "Old", "mine", "return turn.moves[-1]", body=OPTIONS)
    assert "Old/mine.py:depth=3 have changed" in refusal(*command, "--resume")


@pytest.mark.parametrize("name", ["./mine.py", "exact:slip=1"])
def test_a_name_that_was_not_typed_loads_no_file_and_sets_no_option(desk, name):
    write_plugin(desk, "mine", top="open('ran', 'w').close()")
    with pytest.raises(OptionError, match="on the command line"):
        find_bot(name, Settings().roster)
    assert not Path("ran").exists()


def test_the_page_hides_the_folders_of_a_path_but_tells_the_entrants_apart(desk, tmp_path):
    far = [write_plugin(tmp_path / folder / "src", "mine") for folder in ("top secret", "secret")]
    write_plugin(desk / "v1" / "src", "mine", body=OPTIONS)
    near = "v1/src/mine.py:tag=<i>"
    run_json("arena", *far, near, "--position", "o/xo", *TINY[2:], "--report", "page.html")
    page = (desk / "page.html").read_text(encoding="utf-8").replace("\\", "/")
    assert "secret" not in page
    assert tmp_path.name not in page
    assert "<bdi>…/src/mine.py</bdi>" in page
    assert "<bdi>…/src/mine.py#2</bdi>" in page
    assert "<bdi>v1/src/mine.py:tag=&lt;i&gt;</bdi>" in page


def test_long_names_still_differ_in_a_narrow_table():
    names = [f"greedy:seconds=1.0000000000000000,pair_rule={rule}" for rule in ("true", "false")]
    ranking = run("arena", *names, *TINY).stdout.splitlines()[4:6]
    assert sorted(line.split()[1][-4:] for line in ranking) == ["alse", "true"]
