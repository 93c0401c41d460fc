"""What has been released. These lists may grow, and nothing may leave them."""

import inspect

import click

import hackenbush
from hackenbush import learning, testing
from hackenbush.cli.root import root
from hackenbush.config import Settings
from tests.support.command import run_json
from tests.support.graphs import HARD

NAMES = {
    "Choice": "comment stone",
    "Color": "BLACK NEUTRAL WHITE",
    "HackenbushError": "",
    "IllegalMoveError": "",
    "NotationError": "column line",
    "OutOfTimeError": "bounds",
    "Outcome": "BLACK FIRST SECOND WHITE",
    "Player": "BLACK WHITE opponent",
    "Position": "falls from_edges from_networkx joints key moves parts play stone "
    "stones to_networkx",
    "Stone": "color ends name",
    "Strategy": "choose data_dir game_over name options plays setup",
    "Turn": "history moves player position rng start time_left",
    "Value": "as_integer_ratio atomic_weight birthday conjugate denominator imag infinitesimal "
    "is_integer name number numerator options parse real stops",
    "all_positions": "(kind, stones)",
    "atomic_weight": "(position, *, seconds=None)",
    "built_in": "(name)",
    "eigenvalue": "(position)",
    "evaluate": "(position, *, seconds=None, rules='normal')",
    "hookimpl": "hackenbush",
    "fair_position": "(kind, stones, seed)",
    "move_eigenvalues": "(position, player)",
    "move_values": "(position, player, *, seconds=None)",
    "outcome": "(position, *, seconds=None, rules='normal')",
    "parse": "(text, *, ground=None)",
    "position_of": "(value)",
    "random_position": "(kind, stones, seed)",
    "to_text": "(position)",
    "winning_moves": "(position, player, *, seconds=None, rules='normal')",
}

TESTING = {
    "GameResult": "history winner",
    "Report": "chances remarks thrown",
    "ask": "(strategy, position, player, *, seed=0, seconds=None, options=None)",
    "check_strategy": "(strategy, *, seed=0, seconds=None, options=None)",
    "play_game": "(white, black, position, *, first=<Player.BLACK: 'black'>, seed=0, "
    "seconds=None, white_options=None, black_options=None, data_dir=None)",
}

LEARNING = {
    "encode": "(position, player)",
    "env": "(kind='grids', stones=64, *, positions=None, first=None, render_mode=None)",
}

POSITION = "--position --file --ground"
SETTINGS = "--config --plugin --seconds"
COMMANDS = {
    "": f"{POSITION} {SETTINGS} --white --black --first --seed --resume --load --ascii --lang "
    "--rated "
    "--colors --version",
    "solve": f"{POSITION} text --moves --explain --tree --each --rules --json --seconds",
    "draw": f"{POSITION} text --output -o --labels --values --print --seconds",
    "move": f"{POSITION} {SETTINGS} text --strategy --player --seed --in-process --json",
    "puzzle": f"{SETTINGS} --level --rating --daily --missed --seed --json --ascii --lang --colors",
    "campaign": f"{SETTINGS} --json --ascii --lang --colors",
    "arena": f"{POSITION} {SETTINGS} names --kind --stones --games --seed --jobs --no-solver "
    "--save --json --positions --strict --no-learning --resume --report "
    "--gauntlet --sprt --mistakes",
    "exam": f"{SETTINGS} names --jobs --no-solver --json --hard --kind --count --mistakes",
    "positions": "--kind --stones --count --seed --all --value --solve --seconds --jobs",
    "lesson": "file --check --seconds --config --ascii --lang --colors",
    "worksheet": "--output -o --level --rating --file --ground --count --seed --title --colors "
    "--lang --seconds --config --key --no-key",
    "progress": "files --export --csv --json",
    "host": f"{POSITION} text --clock --resume --bind --port --ascii --lang --colors --config",
    "serve": f"{SETTINGS} --bind --port --url --cert --key --ascii --lang --colors",
    "join": "invitation --ascii --lang --colors --config",
    "plugins": SETTINGS,
    "plugins check": f"{SETTINGS} target --seed",
    "plugins install": "--config --seconds path --editable -e",
    "plugins list": "--config --plugin --json",
    "plugins new": "name --single-file",
    "plugins uninstall": "name",
    "config": SETTINGS,
    "config init": "--config",
    "config path": "--config",
    "config show": f"{SETTINGS} --ascii --colors --lang",
}


def outline(thing):
    if inspect.isclass(thing):
        ours = [base for base in thing.__mro__ if base.__module__.startswith("hackenbush")]
        members = set(inspect.get_annotations(thing)).union(*map(vars, ours))
        return " ".join(sorted(name for name in members if not name.startswith("_")))
    if not inspect.isfunction(thing):
        return thing.project_name
    parameters = inspect.signature(thing).parameters.values()
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def flags(command, path=""):
    shown = [parameter for parameter in command.params if not getattr(parameter, "hidden", False)]
    found = {path: {name for parameter in shown for name in parameter.opts}}
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= flags(command.get_command(context, name), f"{path} {name}".strip())
    return found


def has(document, keys):
    return set(document) == set(keys.split())


def test_python():
    assert {name: outline(getattr(hackenbush, name)) for name in hackenbush.__all__} == NAMES
    assert {name: outline(getattr(testing, name)) for name in testing.__all__} == TESTING
    assert {name: outline(getattr(learning, name)) for name in LEARNING} == LEARNING


def test_commands():
    assert flags(root) == {path: set(text.split()) for path, text in COMMANDS.items()}


def test_config_keys():
    settings = Settings()
    assert has(vars(settings.game), "position white black first seconds_per_move")
    assert has(vars(settings.ui), "theme ascii language animation evaluation colors")
    assert has(
        settings.keys,
        "left down up right next_stone previous_stone take type_move undo redo hint ai_starts "
        "pause step opponent new_game evaluation moves view explain review lessons puzzles editor "
        "saved_games copy reload log theme palette help quit suspend menu rated_game finish "
        "resign",
    )


def test_json_keys():
    solved = "position stones eigenvalue exact value name atomic_weight outcome"
    (line,) = run_json("solve", "ox", "--each", "--explain")
    assert has(line, f"{solved} line moves explanation")
    assert has(line["moves"]["white"][0], "move value wins")
    assert has(line["explanation"][0], "part steps")
    tree = run_json("solve", "oo", "--tree", "2")["tree"]
    assert has(tree, "depth moves")
    assert has(tree["moves"]["white"][1], "move value wins best moves")
    assert has(run_json("solve", HARD, "--seconds", "0.01", status=3), f"{solved} bounds")
    assert has(run_json("puzzle"), "position player solution level seed")
    for flags in (["--rating", "1500"], ["--daily"]):
        assert has(run_json("puzzle", *flags), "position player solution level seed id rating")
    assert has(run_json("campaign")[0], "id position player first opponent")
    assert has(run_json("move", "o", "--strategy", "exact", "--player", "white"), "move comment")

    plugin = run_json("plugins", "list")[0]
    assert has(plugin, "name description source version plays options error")
    assert has(plugin["options"][0], "name type default description")

    arena = run_json("arena", "greedy", "greedy", "--games", "2", "--jobs", "1")
    assert has(
        arena,
        "games interrupted seed kind stones position standings seconds_per_move "
        "left_out terms overruns played_on balanced_by_estimate sprt",
    )
    assert has(
        arena["terms"],
        "command version python games_per_pair seed kind stones positions no_solver strict "
        "no_learning gauntlet entrants",
    )
    assert has(arena["terms"]["entrants"][0], "name strategy options seconds source version sha256")
    assert has(
        arena["standings"][0],
        "name wins losses score interval against moves chances thrown ungraded faults "
        "first_fault smallest_throw clean_up_to rank rating rating_interval pairs",
    )
    assert has(arena["standings"][0]["smallest_throw"], "position player move stones seed command")
