import io
from random import Random

import pytest

from hackenbush import NotationError, evaluate, parse, to_text
from hackenbush.files import ContentError, decode, read_stream
from hackenbush.messages import sanitize
from hackenbush.positions.notation import MAX_STONES, read

ROWS = "○●●\n●○\n"
EDGES = "0 1 white\n1 2 black\n1 3 black\n"


@pytest.mark.parametrize(
    "text",
    [
        *("oxx/xo", "OXX + XO", "wbb;bw", "BRR/RB", "lrr/rl", "白黑黑/黑白", "◯⬤⬤/⬤◯"),
        *("⚪\ufe0f⚫\ufe0f⚫\ufe0f\n⚫\ufe0f⚪\ufe0f", "ＯＸＸ；ＸＯ", "○\u200b●●\u3000＋\xa0●○"),
        *("○ ● ●\n● ○", "o,x,x\nx,o,", "○，●，●\n●、○", "o\tx\tx\nx\to", "○●● ●○", "oxx, xo"),
        *(
            '"oxx/xo"',
            "“oxx/xo”",
            "'oxx\nxo'",
            "`oxx/xo`",
            '"oxx"\n"xo"',
            '"o","x","x"\n"x","o",""',
        ),
        *("\n\n   oxx  \n\n\txo\n\n", "oxx\r\nxo\r\n", "oxx\rxo", "\ufeffoxx/xo", "oxx//xo/"),
        *("# rows w and b\noxx # first\nxo", "```text\noxx\nxo\n```", "oxx;;\n;;\nxo;;"),
    ],
)
def test_rows_in_every_spelling(text):
    assert read(text) == read(ROWS)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "0,1,w\n1,2,b\n1,3,b",
            "0;1;Blue\n1;2;RED\n1;3;red\n;;",
            "0\t1\tleft\n1\t\t2\tr\n1\t3\tr",
        ),
        *(
            '"0","1","○"\n"1","2","●"\n"1","3","●"',
            "0, 1, o\n1 2, x\n1 3 x,,",
            ",0,1,o\n,1,2,x\n,1,3,x",
        ),
        *("Ground hip w\nhip knee b\nhip toe b", '"ground","my hip",w\n"my hip",a,b\nmy hip,c,b'),
        *(
            "0.0 1.0 b\n01 2 r\n1.00E+00 3 r",
            "０，１，ｗ\n１，２，ｂ\n１，３，ｂ",
            "0 1 w / 1 2 b / 1 3 b",
        ),
        *(
            "1 0 white\n2 1 b\n1 3 b",
            "' '\n\x1c\n0 1 w\n1 2 b\n1 3 b",
            "0 1 b\n1 2 red\n1 3 red",
            "l(r;r)",
            "l(r)r",
            "o ( x ; x )",
        ),
    ],
)
def test_a_tree_in_every_spelling(text):
    assert read(text) == read(EDGES)


@pytest.mark.parametrize(
    ("above", "data"),
    [
        *(
            (title, ROWS)
            for title in ("Opening position", "Level 0", "第一题", "Board\n=====", "2")
        ),
        *((title, "wbb\nbw") for title in ("Game", "Exercise 3:", "My first puzzle")),
        *((title, EDGES) for title in ("Exercise 3", "A small tree", "sep=;", "Level 0", "树")),
        *((header, EDGES) for header in ("from to colour", "u v w", "a b c", "Tree\nFrom,To,Kind")),
        *((counts, EDGES) for counts in ("3", "4", "4 3", "Tree\n3")),
        ("Two stones", "0 1\n1 2"),
        ("3", "0 1\n1 2\n2 0"),
    ],
)
def test_what_stands_above_the_data_is_skipped_and_mentioned(above, data):
    reading = read(f"{above}\n{data}")
    assert reading.position == parse(data)
    for number, (line, note) in enumerate(zip(above.split("\n"), reading.notes, strict=True), 1):
        assert str(note).startswith(f"line {number}: skipped")
        assert str(note).endswith(line)


def test_a_header_says_which_column_is_which():
    reading = read("id,colour,to,from\n7,w,1,0\n8,b,2,1\n9,b,3,1")
    assert reading.position == parse(EDGES)
    assert "skipped the column id" in map(str, reading.notes)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("0,1,w\nO,1,b\n1,2,b", "read O as a joint"),
        ("from,to,colour\n0,1,\n1,2,", "every stone is neutral"),
    ],
)
def test_what_is_legal_but_suspicious_is_mentioned(text, note):
    assert note in str(read(text).notes[-1])


def test_a_markdown_table():
    table = "| from | to | colour |\n|---|---|---|\n| 0 | 1 | w |\n| 1 | 2 | b |\n| 1 | 3 | b |"
    assert parse(table) == parse(EDGES)


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("bbb", 1, 1, "blue (White's) or black"),
        ("0 1 b\n1 2 e", 1, 5, "blue (White's) or black"),
        ("0110/10", 1, 1, "digits"),
        ("0 1 1\n1 2 0", 1, 5, "digits"),
        ("1 1 0 1", 1, 1, "digits"),
        ("wb/rb", 1, 4, "one alphabet"),
        ("wbbq\nbw", 1, 4, "q is not a stone"),
        ("q\nbw", 1, 1, "q is not a stone"),
        ("0xx\nxo", 1, 1, "digits"),
        ("охх\nxo", 1, 1, "о is not a stone"),
        ("Row 1: wbb\nbw", 1, 5, "digits"),
        ("First is ○●\n●○", 1, 1, "F is not a stone"),
        ("Level\nlr", 1, 3, "v is not a stone"),
        ("ox\nthe end", 2, 1, "t is not a stone"),
        ("○●● ○●\n●○", 1, 4, "one row or two"),
        ("ox xo/o", 1, 3, "one row or two"),
        ("o x, x o", 1, 4, "one row or two"),
        ("l(l, r)", 1, 4, "one row or two"),
        ("l(l;rl", 1, 2, "not closed"),
        ("lr)", 1, 3, "never opened"),
        ("lr:", 1, 3, "a name must follow"),
        ("/ +", 1, 1, "no stone here"),
        ("0 1 w\n1 2", 2, 4, "no colour"),
        ("0 1\n1 2 w", 1, 4, "no colour"),
        ("0 1 w\n1 2 blak", 2, 5, "Did you mean black?"),
        ("0 1 w\n1 2 b 9", 2, 7, "from to colour"),
        ("0,1,w\n1,,b", 2, 5, "from to colour"),
        ("0,1,w\n#N/A,1,b", 2, 1, "spreadsheet's error"),
        ("0,1,#REF!", 1, 5, "spreadsheet's error"),
        ("0 w\n0 b", 1, 1, "two joints"),
        ("0 a\na ○", 2, 3, "two joints"),
        ("0 1 b\n1 2 black\n2 3 green", 1, 5, "blue (White's) or black"),
        ("白黑嘿嘿\n白黑", 1, 3, "嘿 is not a stone"),
        ("oxqzs\nxo", 1, 3, "q is not a stone"),
        ("0 white", 1, 3, "two joints"),
        ("01w\n0 2 w", 1, 4, "from to colour"),
        ("0 1 blue\n2 3 red", 2, 1, "2-3 does not reach the ground"),
        ("5\n0 1 w\n1 2 b", 1, 1, "count is 5, but 2 stones"),
        ("3 2\n0 1\n1 2", 1, 1, "a stone, or count"),
        ("Exercise 1\n0 1\n1 2", 1, 1, "a title or a stone"),
        ("0 1 w\nat 2 0 0", 2, 4, "no stone has the joint 2"),
        ("0 1 w\nat 1 0 nan", 2, 8, "not a number"),
        ("0 1 w\nat 1 0 1\nat 1 0 2", 3, 4, "a place already"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named_at_its_place(text, line, column, words):
    with pytest.raises(NotationError) as caught:
        parse(text)
    assert (caught.value.line, caught.value.column) == (line, column)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "nothing to read"), ("# no\n", "nothing"), ("1 2 w\n2 3 b", "--ground")],
)
def test_errors_of_the_whole_text(text, words):
    with pytest.raises(NotationError, match=words):
        parse(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(("BW/BW", "-1"), ("BR/BR", "1"), ("bg", "1*"), ("wbg", "1/2*"), ("rr", "-2")),
        *(("EMPTY", "0"), ("l(l;rl)", "3/2"), ("ee:Aeeee:A", "*2"), ("0 1\n1 2\n2 0", "*")),
        *(
            ("l:{b w}/r:{b w}", "0"),
            (":Alr:A", "0"),
            ("l:a/r:A/l", "1"),
            ("0 0 w", "1"),
            ("0 a\na b", "*2"),
        ),
    ],
)
def test_meanings(text, value):
    assert str(evaluate(parse(text))) == value


def test_another_ground_makes_0_an_ordinary_joint():
    assert parse("1 0 w\n0 2 b", ground=1) == parse("top 0 w\n0 2 b", ground="top") == parse("ox")


def test_the_limit_on_stones():
    assert len(parse("o" * MAX_STONES).stones) == MAX_STONES
    for text in ("o" * MAX_STONES + "x", "0 0 w\n" * (MAX_STONES + 1), "o\n" * 3 * MAX_STONES):
        with pytest.raises(NotationError, match="at most 200,000 stones"):
            parse(text)


def test_an_endless_stream_is_refused():
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            return len(buffer)

    with pytest.raises(ContentError, match="10 MB"):
        read_stream(io.BufferedReader(Endless()))


_PIECES = [
    *"oxwbrle○●◆012()/;:,|\"' \t\n#{}",
    "at",
    "ground",
    "white",
    "from",
    "to",
    "1e999",
    "²",
    "\x1c",
    "\n0 1 w\n",
]


def test_any_bytes_give_a_position_or_our_error():
    rng = Random(1)
    noise = [rng.randbytes(rng.randrange(20)) for _ in range(300)]
    texts = ["".join(rng.choices(_PIECES, k=rng.randrange(12))) for _ in range(2000)]
    for data in noise + [text.encode() for text in texts]:
        try:
            position = parse(decode(data))
        except (NotationError, ContentError) as error:
            assert sanitize(str(error)) == str(error)  # noqa: PT017
        else:
            assert parse(to_text(position)) == position
