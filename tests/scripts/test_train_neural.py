"""The making of `neural`'s weights."""

import subprocess
import sys
from importlib.resources import files
from random import Random

import numpy as np
import pytest

import neural_examples
from hackenbush import Player, evaluate, fair_position, parse
from hackenbush_strategies.neural.network import Network, trained_network


def examples_of(start, player=Player.WHITE):
    network = trained_network()
    rng = Random(0)
    plies, takers = neural_examples.play(network, start, player, rng)
    return plies, neural_examples.label(network, plies, takers, rng)


def test_small_positions_are_labelled_with_their_exact_values():
    plies, examples = examples_of(fair_position("grids", 20, 3))
    by_size = {len(ply.position.stones): ply for ply in plies}
    assert examples
    for example in examples:
        position, player, _ = by_size[len(example.features)]
        value = evaluate(position if player is Player.WHITE else -position)
        assert example.lead == float(value)
        assert example.chance == (value > 0)


def test_a_large_lead_is_labelled_as_a_win_all_the_way_up():
    plies, examples = examples_of(parse("o" * 20 + "/" + "x" * 10))
    first = examples[-1]
    assert len(first.features) == len(plies[0].position.stones) == 30
    assert first.lead == pytest.approx(10, abs=2)
    assert first.chance > 0.99


@pytest.mark.external
def test_pytorch_and_numpy_agree():
    import torch

    from train_neural import Model

    torch.manual_seed(0)
    model = Model()
    torch.nn.init.normal_(model.exit)
    plies, examples = examples_of(fair_position("neutral-grids", 24, 0))
    leads, priors, _ = model(examples)
    verdict = Network(model.weights()).judge(plies[0].position, Player.WHITE)
    by_stone = dict(zip(plies[0].position.stones, priors[-24:].tolist(), strict=True))
    assert verdict.lead == pytest.approx(leads[-1].item(), abs=1e-2)
    assert verdict.priors == pytest.approx({s: by_stone[s] for s in verdict.priors}, abs=1e-2)


@pytest.mark.external
def test_the_command_makes_weights_of_the_bundled_shape_that_have_learned(tmp_path):
    script = neural_examples.__file__.replace("neural_examples", "train_neural")
    output = tmp_path / "weights.npz"
    flags = ["--laps", "2", "--examples", "500"]
    subprocess.run([sys.executable, script, output, *flags], check=True, timeout=300)
    made = dict(np.load(output))
    bundled = np.load(str(files("hackenbush_strategies.neural") / "weights.npz"))
    assert {name: made[name].shape for name in made} == {n: bundled[n].shape for n in bundled}
    network = Network(made)
    position = parse("ooo/xo/oo")
    assert (
        network.judge(position, Player.WHITE).lead > 0 > network.judge(position, Player.BLACK).lead
    )
