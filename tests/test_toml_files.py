"""The one reader of TOML files."""

import tomllib
from typing import Annotated, Any

import msgspec
import pytest

from hackenbush import HackenbushError
from hackenbush.toml_files import Table, TomlError, blame, parse_toml, toml_value


class Stage(Table):
    player: str
    title: str | dict[str, str] = ""


class Chapter(Table):
    stage: tuple[Stage, ...] = ()


class Look(Table):
    theme: str | None = None
    seconds: float = 1.0


class Book(Table):
    command: Annotated[tuple[str, ...], msgspec.Meta(examples=[["./bot"]])] = ()
    chapter: tuple[Chapter, ...] = ()
    look: Look | None = None


STAGE = '[[chapter]]\n[[chapter.stage]]\nplayer = "white"\n'


def test_keys_may_be_in_any_case():
    source = '[Look]\nTHEME = "Light"\nseconds = 2\n' + STAGE.title()
    assert parse_toml(source, Book) == Book((), (Chapter((Stage("White"),)),), Look("Light", 2.0))


def test_the_keys_inside_an_option_keep_their_case():
    document = parse_toml("[Opponents.Mine]\nWeights = {A = 1, a = 2}", dict[str, Any])
    assert document == {"opponents": {"mine": {"weights": {"A": 1, "a": 2}}}}


def test_a_later_check_names_its_line():
    with (
        pytest.raises(TomlError, match=r"^line 6: chapter\.stage\.player: it is odd\.$"),
        blame(STAGE * 2, "chapter", 1, "stage", 0, "player"),
    ):
        raise HackenbushError("it is odd.")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\ncomand = []", "line 2: comand: there is no such key. Did you mean command?"),
        ("command = 1", 'line 1: command: expected an array, found 1. Write it like ["./bot"].'),
        ("command = [true]", "line 1: command: expected a string in quotes, found true."),
        ("[LOOK]\nTheme = []", "line 2: look.theme: expected a string in quotes, found an array."),
        ('"a` - at `$.b[3][...]" = 1', "line 1: b.a: there is no such key."),
        ("[look]\ntheme = 1", "line 2: look.theme: expected a string in quotes, found 1."),
        ("look.seconds = 0x" + "f" * 5000, "line 1: look.seconds: Number out of range."),
        (
            "look.theme = 0x" + "f" * 5000,
            "line 1: look.theme: expected a string in quotes, found a",
        ),
        ("look = {}\nLook = {}", "line 1: Look: it is set twice"),
        ("[chapter]", "line 1: chapter: expected tables with headings in [[double brackets]]"),
        (STAGE * 2 + "[[chapter.stage]]", "line 7: chapter.stage.player: this key is missing."),
        (STAGE + "title.en = 'a'\ntitle.zh = 1", "line 5: chapter.stage.title.zh: expected a str"),
        ("a = True", "line 1: write true and false in lower case."),
        ("\na = greedy", "line 2: this is not a TOML value. Text needs quotes"),
        ("```toml", "line 1: ```toml is neither a [heading] nor like key ="),
        ("\ntheme: dark", "line 2: theme: dark is neither"),
        ("\na = “b”\nc = “d”", 'line 2: “ is a curly quote. TOML needs ".'),
        ('a = "b”', 'line 1: ” is a curly quote. TOML needs ".'),
        ("a = [‘b’]", "line 1: ‘ is a curly quote. TOML needs '."),
        ('a = ["b"，"c"]', "line 1: ， is a full-width sign. TOML needs ,."),
        ("a =\xa01", "line 1: this line has a special space."),
        ('a = "“b”" c', "this is not TOML: "),
        ('\na = "C:\\Users\\me"', "line 2: a backslash between double quotes"),
        ('a = "D:\\my\\bot"', "line 1: a backslash between double quotes"),
        ("a = " + "[" * 5000, "this is not TOML: "),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_mistake_is_named(source, message):
    with pytest.raises(TomlError) as caught:
        parse_toml(source, Book)
    assert str(caught.value).startswith(message)


def test_a_written_value_reads_back():
    value = [1, 0.5, True, {"a b": '"好" \\ \n \x7f \x1b \U0001f600'}]
    assert toml_value(value).isprintable()
    assert tomllib.loads(f"value = {toml_value(value)}") == {"value": value}
