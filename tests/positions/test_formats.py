"""Positions as other programs write them."""

import json
import re
from random import Random

import networkx as nx
import pytest

from hackenbush import NotationError, Position, evaluate, parse, to_text
from hackenbush.positions.notation import read
from hackenbush.rules import places_of

FORK = parse("o(x;x)")


def notes(text, ground=None):
    return " | ".join(map(str, read(text, ground).notes))


def refusal(text, ground=None):
    with pytest.raises(NotationError) as caught:
        parse(text, ground=ground)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "0 1 #0000FF\n1 2 #ff0000 # an arm\n1 3 #f00",
        "0 1 #00f / 1 2 #f00 / 1 3 #c33",
        "0 1 #fff\n1 2 #000\n1 3 black",
        '0,1,"#1f77b4ff"\n1,2,"#d62728ff"\n1,3,"#d62728ff"',
        "colour,from,to\n#0000ff,0,1\n#ff0000,1,2\nred,1,3",
        "id,from,to,colour\n1,ground,b,#0000ff\n2,b,e,#ff0000\n3,b,g,#ff0000",
        "0 1 {'color': '#0000ff'}\n1 2 {'color': '#ff0000'}\n1 3 {'color': '#ff0000'}",
    ],
)
def test_hex_colours(text):
    assert parse(text) == FORK
    assert "read #" in notes(text)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("0 1 #stem\n1 2 # 0000ff", "ee"),
        ("0 1 #101\n1 2 #102", "ee"),
        ("0 1 #bad\n1 2 #add", "ee"),
        ("0 1 #a8\n1 2 #a9\n2 3 #a10", "eee"),
        ("#0000ff is blue\n0 1 red #0000ff", "x"),
        ("from,to,colour\n0,1,red,#0000ff", "x"),
        ("o x #0000ff", "ox"),
    ],
)
def test_comments_that_look_like_hex_stay_comments(text, meaning):
    assert parse(text) == parse(meaning)


@pytest.mark.parametrize("code", ["#ff7f0e", "#808080", "#800080", "#00ffff", "#ffff00", "#aabbcc"])
def test_a_hex_colour_that_is_nobodys_is_named(code):
    assert f"line 1, column 5: {code} is not plainly" in refusal(f"0 1 {code}")


def test_black_lines_among_red_ones_are_not_guessed_at():
    assert "#000000 and red" in refusal("0 1 #000000\n1 2 red")


@pytest.mark.parametrize("ground", [[1, 2], {"1", "2"}, frozenset({1.0, "02"})])
def test_several_joints_on_the_ground(ground):
    assert parse("1 3 o\n2 3 x\n3 0 x", ground=ground) == parse("0 a o\n0 a x\na b x")


def test_a_tuple_is_one_joint():
    assert parse("(0, 0) (0, 1) {'color': 'red'}", ground=(0, 0)) == parse("x")


def test_grounds_may_have_different_places_and_an_unused_one_is_mentioned():
    text = "1 3 o\n2 3 x\nat 1 0 0\nat 2 4 0\nat 3 2 2"
    assert places_of(parse(text, ground=[1, 2])) == {1: (2, 2)}
    assert notes(text, [1, 2]) == ""
    assert notes(text, [1, 2, 9]) == "no stone has the joint 9."


@pytest.mark.parametrize(
    "text",
    [
        "2\n3 2\n1 2\n1 3\n2 1\n1 2",
        "3\n2 1\n1 2\n1 0\n3 3\n1 2\n2 3\n3 1",
        "2\n3\n1 2\n1 3\n2\n1 2",
        "3 2\n1 2\n1 3\n2 1\n1 2",
        "3\n1 2\n1 3\n2\n1 2",
        "2\n2 1\n1 2 w\n2 1\n1 2 b",
        "1\n2 1\n1 2\n1\n2 1\n1 2",
        "3 2\n1 2\n1 3\n0 0",
    ],
)
def test_a_contest_file_of_several_graphs_is_refused(text):
    assert "contest file" in refusal(text, ground=1)


@pytest.mark.parametrize("counts", ["1\n4", "1\n4 3", "Sample input\n1\n4 3"])
def test_a_contest_file_of_one_test_is_read(counts):
    assert parse(f"{counts}\n1 2\n2 3\n2 4", ground=1) == parse("e(e;e)")


@pytest.mark.parametrize("text", ["1 0\n1 0", "2\n1 0\n1 0", "1 0\n2 1\n1 2", "2 1\n1 0\n3 2\n0 0"])
def test_stones_that_resemble_counts_are_stones(text):
    assert len(parse(text).stones) == text.count(" ")


@pytest.mark.parametrize(
    "text",
    [
        "0 1 {'color': 'b'}\n1 2 {'weight': 2, 'color': 'r'}\n1 3 {'color': np.str_('r')}",
        "ground,hip,{'colour': 'w'}\nhip,arm,{'colour': 'b'}\nhip,leg,{'colour': 'b'}",
        ",source,target,color\n0,0,1,blue\n1,1,2,red\n2,1,3,red",
        "\tcolor\tsource\ttarget\tnote\n0\tblue\t0\t1\t\n1\tred\t1\t2\tarm\n2\tred\t1\t3\t",
        '"","V1","V2","colour"\n"1",0,1,"blue"\n"2",1,2,"red"\n"3",1,3,"red"',
        '"from" "to" "colour"\n"1" 0 1 "blue"\n"2" 1 2 "red"\n"3" 1 3 "red"',
        "note,colour,to,from\n,white,hip,ground\nup,black,arm,hip\n,black,leg,hip",
        "from,to,kind,note\nground,hip,white,stem\nhip,arm,black,up\nhip,leg,black,down",
        "colour,one,other\nwhite,ground,hip\nblack,hip,arm\nblack,hip,leg",
        "to,colour,from,\n1,blue,0,0\n2,red,1,1\n3,red,1,2",
        "from,to,,\n0,1,w,\n1,2,b,\n1,3,b,",
        "Two colour tree\n0 1 w\n1 2 b\n1 3 b",
        'strict graph "t" {\n0; 1;\n0 -- 1 [color="#0000ff", penwidth=2] // stem\n'
        '1 -- 2 [color=red]; 1 -- "3" [color=red]\n}',
        "```dot\ndigraph { ground -> a [color=b] a -> b [color=r] a -> c [color=r] }\n```",
        '# A fork\n[[0, 1, "blue"], [1, 2, "red"], [1, 3, {"color": "red"}]]',
        '{"directed": false, "graph": {}, "nodes": [{"id": 0}, {"id": 1}, {"id": 2}, {"id": 3}],\n'
        '"links": [{"color": "w", "source": 0, "target": 1}, [1, 2, "b"], [1, 3, "b"]]}',
        "[(0, 1, 'blue'), (1, 2, 'red'), (1, 3, {'color': 'red'})]",
        'Hackenbush ("easy")\n# \\draw it\n0 1 w\n1 2 b\n1 3 b',
        "blue (red; red)",
        'g := game.graph.Hackenbush("l (r;r)").CanonicalForm;',
    ],
)
def test_a_fork_as_others_write_it(text):
    assert parse(text) == FORK


@pytest.mark.parametrize(
    "text",
    [
        "0 1 {}\n1 2 {}",
        ",source,target\n0,0,1\n1,1,2",
        '"","from","to"\n"1","ground","a"\n"2","a","b"',
        "id,from,to\n1,0,1\n2,1,2",
        "graph { 0 -- 1; 1 -- 2 }",
        '{"edges": [[0, 1], [1, 2]]}',
    ],
)
def test_without_colours_all_stones_are_neutral(text):
    assert parse(text) == parse("ee")


def test_an_index_column_is_mentioned():
    assert "a column that has no name" in notes(",from,to\n0,0,1")
    assert "no name" not in notes(",from,to\n,0,1")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0 1 {'weight': 1}", "{'weight': 1} is not a colour"),
        ("name,node,parent,colour\nstem,0,1,blue", "from to colour"),
        ("id,name,parent,colour\n1,stem,0,blue", "from to colour"),
        ("from to\n0 1 1\n1 2 0", "digits"),
        ("graph {\nedge [color=red]\n0 -- 1\n}", "looks like DOT"),
        ("graph { 0 -- 1 [label=blue] }", "looks like DOT"),
        ("graph { 1 [label=ground]; 0 -- 1 }", "looks like DOT"),
        ("graph { 0 -- 1 -- 2 [color=red] }", "looks like DOT"),
        ("strict graph { 0 -- 1; 1 -- 0 }", "looks like DOT"),
        ("graph { 0 -- 1 [color=red]; 1 -- 2 [color=pink] }", "DOT, edge 2: pink is not a colour"),
        ('{"root": 1, "edges": [[0, 1], [1, 2]]}', "looks like JSON"),
        ('{"root": 0, "edges": [[0, 1], [1, 2]]}', "looks like JSON"),
        ('{"nodes": ["top", "ground"], "edges": [[0, 1]]}', "looks like JSON"),
        ('[{"from": 0, "to": 1, "side": 1}]', "looks like JSON"),
        ('[{"from": 0, "to": null}]', "looks like JSON"),
        ("[[0, 1], [1, 0]]", "looks like JSON"),
        ('[[0, 1, "blue"]\n [1, 2, "red"]]', 'JSON has a mistake after “[[0, 1, "blue"]”'),
        pytest.param("[" * 100_000, "looks like JSON", id="deep"),
        (r"\draw[red] (0,0) -- (0,1);", "looks like TikZ"),
        ("graph [\nedge [ source 0 target 1 ]\n]", "looks like GML"),
        ("<graphml>\n</graphml>", "looks like GraphML"),
        ("blue red rde", "column 10: rde is not a colour. Did you mean red?"),
        ("blue rde der\nred blue", "rde is not a colour"),
        (",source,target,color", "no stone here"),
        ("left right blue", "No stone touches the ground"),
        ("[Red, Blue, Rde]", "column 13: Rde is not a colour"),
        ("[Red, [Blue], [Red]]", "is not a"),
        ('[\n"Red",\n"Blue"\n]', "looks like JSON"),
        ('{"nodes": [0, 1, "1"], "edges": [[0, 1], [0, "1"]]}', "looks like JSON"),
        ('{"graph": {"root": 1}, "edges": [[0, 1]]}', "looks like JSON"),
        ("[(0, 1, print('blue'))]", "looks like JSON"),
        pytest.param(f"[(0, 0x{'f' * 5000}, 'red')]", "looks like JSON", id="unprintable"),
        ("- \n- 0 1 w\n- 1", "from to colour"),
        ("- oxx", "a bullet or a minus sign"),
        ("oxx\n- o\n- x", "a bullet or a minus sign"),
        ('Hackenbush("lr;rl")', "column 16: this does not reach the ground"),
        ('Hackenbush("l;.")', "does not reach the ground"),
        ('Hackenbush("l(r)r")', "column 17: CGSuite allows only ; or )"),
        ('Hackenbush("l/r")', "not /"),
        ('Hackenbush("LR")', "not L"),
        ('Hackenbush("l(:Ar)")', "not :"),
        ('Hackenbush("l(r")', "not closed"),
        ('Hackenbush("lr)")', "never opened"),
        ('Hackenbush("")', "no stone"),
        ('ChildishHackenbush("lr")', "solve --rules childish"),
        ('-Hackenbush("lr")', "one plain call"),
    ],
)
def test_what_could_be_misread_is_refused_for_what_it_is(text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "blue red red / red blue",
        "White, Black, Black\nBlack, White",
        "Exercise 2\nleft-right-right + right-left",
        "- oxx\n- xo",
        "My rows\n* blue red red\n* red blue",
        "Level 0\nblue red red\nred blue",
        "- # Two rows\n- oxx\n- xo\n- ",
        "[Blue, Red, Red]\n[Red, Blue]",
        "My stalks\n[[Blue, Red, Red], [Red, Blue]]",
        '[["blue", "red", "red"],\n ["red", "blue"]]',
        "[B, R, R] + [R, B]",
        "['oxx', 'xo']",
    ],
)
def test_rows_in_prose(text):
    assert to_text(parse(text)) == "○●●/●○"


@pytest.mark.parametrize(
    ("graph", "in_cgsuite", "bare"),
    [("l:A;:Ar", "1/2", "0"), ("lr rl", "3/8", "0"), ("ee ee", "*4", "0")],
)
def test_bare_text_keeps_its_meaning_with_a_note_where_cgsuite_differs(graph, in_cgsuite, bare):
    assert str(evaluate(parse(f'Hackenbush("{graph}")'))) == in_cgsuite
    assert str(evaluate(parse(graph))) == bare
    assert "CGSuite" in notes(graph)


@pytest.mark.parametrize("text", ["l r r", "lr;rl", ":Gl;:Gr", "l(r; r)", "ox xo"])
def test_no_note_where_cgsuite_agrees_or_has_no_reading(text):
    assert notes(text) == ""


def test_cgsuites_dots_braces_and_last_semicolon():
    assert parse('Hackenbush(".l.:{a b};:{a b}{r};")') == parse("ox")
    assert parse('Hackenbush(".")') == parse("empty")


@pytest.mark.parametrize(
    "text",
    [
        "graph { 0 -- 1; 0 -- 01 }",
        'graph { 0 -- "1"; 0 -- 1.0 }',
        '{"edges": [["0", "1"], ["0", "01"]]}',
        "0 1 {}\n0 01 {}",
    ],
)
def test_in_a_graph_format_two_spellings_of_a_number_are_two_joints(text):
    assert parse(text) == parse("e/e")


def test_in_a_graph_format_the_ground_is_spelled_exactly_if_there_is_a_choice():
    assert parse("graph { 0 -- 00; 00 -- 1 }") == parse("ee")
    assert parse("graph { 1 -- 01; 01 -- 001 }", ground="01") == parse("e/e")
    assert parse("graph { 0.0 -- 1.0 }") == parse('{"edges": [[0.0, 1]]}') == parse("e")


@pytest.mark.parametrize("separator", [" ", ",", ", ", "\t"])
def test_a_prime_or_an_apostrophe_is_part_of_a_name(separator):
    text = "0 a white\na a' black\na' O'Neil white\nO'Neil a'' black"
    assert parse(text.replace(" ", separator)) == parse("oxox")


def test_a_dash_is_a_missing_joint_only_where_a_joint_should_be():
    assert "line 2, column 3: - is a missing value" in refusal("0,1,blue\n1,-,red")
    assert "write a stone as from to colour" in refusal("0 - 1 white")


@pytest.mark.parametrize("cell", ["NA", "<NA>", "NaN", "nan", "None", "NULL", "?"])
def test_a_missing_value_is_no_joint(cell):
    table = '"","from","to","colour"\n"1",0,1,"blue"\n"2",1,{},"red"'
    assert f"line 3, column 7: {cell} is a missing value" in refusal(table.format(cell))
    assert "missing value" in refusal(f"{cell},2,{cell}\n0,1,blue")
    assert parse(table.format(f'"{cell}"')) == parse("ox")
    assert parse(f"{cell},1,blue", ground=cell) == parse("o")


@pytest.mark.parametrize("index", ["", "id"])
@pytest.mark.parametrize("delimiter", ",\t")
def test_an_empty_joint_is_not_filled_from_another_column(index, delimiter):
    table = f"{index},from,to\n0,0,1\n1,1,2\n2,1,".replace(",", delimiter)
    assert re.match("line 4.* from to colour", refusal(table))


def test_a_missing_value_in_a_column_that_is_skipped_does_no_harm():
    assert parse("note,from,to,colour\nNA,0,1,blue\nNA,1,2,red") == parse("ox")


@pytest.mark.parametrize(
    "position",
    [
        parse("o(x;e)/:Gox:G/:Ge:G"),
        parse("empty"),
        Position.from_edges([("root", 0, "blue"), (0, "0.0", "red")], ground="root"),
        Position.from_edges([(1, 3, "blue"), (2, 3, "red")], ground=[1, 2]),
        Position.from_edges([((0, 0), (0, 1), "blue"), ((0, 1), 0, "red")], ground=(0, 0)),
        Position.from_edges([((0, 0), 1, "blue"), ((1, 0), 1, "red")], ground=[(0, 0), (1, 0)]),
    ],
    ids=repr,
)
@pytest.mark.parametrize("write", [json.dumps, repr])
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_the_node_link_data_of_a_position_is_read(position, write):
    assert parse(write(nx.node_link_data(position.to_networkx()))).key == position.key


def test_a_ground_that_is_given_wins_over_that_of_the_data():
    text = '{"graph": {"ground": 0}, "edges": [[0, 1, "blue"], [1, 2, "red"]]}'
    assert parse(text, ground=2).key == "xo"


@pytest.mark.parametrize(
    "text",
    [
        "[-1, 0, 0, 1]",
        "parent = [None, 0, 0]",
        "0 1 1 2",
        "5\n1 1 2 2",
        "0 1 1\nb r r",
        "0\n1\n1\n2",
        "3\n0 blue\n1 red\n1 red",
        "parent,colour\n0,blue\n1,red",
        "[\n  -1,\n  0\n]",
        '{"parents": [0, 1, 1], "colors": ["b", "r", "r"]}',
        '[{"id": 1, "parent": 0, "color": "blue"}]',
    ],
)
@pytest.mark.parametrize("ground", [None, 1])
def test_a_list_of_parents_is_refused_as_one(text, ground):
    assert "list of parents" in refusal(text, ground)


@pytest.mark.parametrize("root", ["0,-1", "0,NA", "0,", "0,0"])
def test_the_root_in_a_table_of_parents_is_no_stone(root):
    assert "line 2, column 1: this joint has no parent" in refusal(f"node,parent\n{root}\n1,0\n2,1")
    assert parse("node,parent\n1,0\n2,1") == parse("ee")


def test_the_wrong_type_is_named():
    with pytest.raises(TypeError, match=r"expects a str.* not list"):
        parse([(0, 1, "blue")])
    with pytest.raises(TypeError, match="expects a Position, not str"):
        to_text("ox")


_PIECES = [
    *"012lr();:.,\t\n []{}\"'",
    *("graph {", " -- ", "[color=red]", '{"edges": ', '"nodes": ', '[0, 1, "red"]', "null", "- "),
    *('Hackenbush("', '")', "blue ", "#0000ff", "#f00", "from,to", ",colour", "\n1 2", "\n0,1,"),
]


def test_any_mixture_gives_a_position_or_our_error():
    rng = Random(1)
    for _ in range(2000):
        text = "".join(rng.choices(_PIECES, k=rng.randrange(9)))
        try:
            position = parse(text)
        except NotationError:
            continue
        assert parse(to_text(position)) == position
