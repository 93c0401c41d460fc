"""Make the weights of `neural` from nothing. It needs the extra `train`.

In each lap, a second process makes new examples with the latest weights, while this one learns
from those already made. The first laps have small positions, which the solver labels, and the rest
have the network's own games at full size.
"""

import argparse
import os
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import monotonic

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from hackenbush.learning import FEATURES
from hackenbush_strategies.neural.network import Array
from neural_examples import SCALE, Example, make_examples

WIDTH = 64
ROUNDS = 10

LAPS = 100
SOLVER_SHARE = 0.03  # Of the laps.
EXAMPLES = 4000  # In each lap.
STEPS_PER_EXAMPLE = 0.075
BATCH = 64
REMEMBERED_LAPS = 20
LEARNING_RATE = 0.004

# A lead is the sum of many stones' shares, so those start small and move slowly.
EXIT_SCALES = torch.tensor([0.05, 1.0, 0.3])
UNTRIED = -1e4


class Model(nn.Module):
    """`Network` in PyTorch, for many positions at once. Their stones lie end to end.

    It also predicts each stone's fate. Play does not use that, but it is much to learn from.
    """

    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Parameter(torch.randn(len(FEATURES), WIDTH) * 0.1)
        self.entry_bias = nn.Parameter(torch.zeros(WIDTH))
        self.near = nn.Parameter(torch.randn(ROUNDS, 3 * WIDTH, WIDTH) * 0.05)
        self.far = nn.Parameter(torch.randn(ROUNDS, WIDTH, WIDTH) * 0.02)
        self.bias = nn.Parameter(torch.zeros(ROUNDS, WIDTH))
        self.update = nn.Parameter(torch.randn(ROUNDS, WIDTH, WIDTH) * 0.02)
        self.exit = nn.Parameter(torch.zeros(WIDTH, 3))
        self.log_sharpness = nn.Parameter(torch.tensor(2.5))

    def forward(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor, Tensor]:
        """Return the lead of each position, and the prior and the fate of each stone."""
        counts = np.array([len(each.features) for each in batch])
        starts = counts.cumsum() - counts
        pairs = [np.add(each.pairs, (2 * at, at)) for each, at in zip(batch, starts, strict=True)]
        ends, touching = joined(pairs).long().T.contiguous()
        sizes = torch.from_numpy(counts)
        owners = torch.repeat_interleave(sizes)

        def totals(values: Tensor) -> Tensor:
            return values.new_zeros(len(batch), *values.shape[1:]).index_add_(0, owners, values)

        features = joined([each.features for each in batch]).float()
        state = torch.addmm(self.entry_bias, features.log1p(), self.entry)
        rounds = zip(self.near, self.far, self.bias, self.update, strict=True)
        for near, far, bias, update in rounds:
            at_ends = state.new_zeros(2 * len(state), WIDTH)
            at_ends.index_add_(0, ends, state.index_select(0, touching))
            heard = torch.addmm(bias, totals(state) / sizes[:, None], far).index_select(0, owners)
            heard.addmm_(state, near[:WIDTH])
            heard.addmm_(at_ends.view(-1, 2 * WIDTH), near[WIDTH:])
            state = torch.addmm(state, heard.relu_(), update)
        shares, priors, fates = (state @ (self.exit * EXIT_SCALES)).T
        return totals(shares), priors, fates

    def errors(self, batch: Sequence[Example]) -> Tensor:
        """Return the errors of the leads, the chances, the priors and the fates."""
        leads, priors, fates = self(batch)
        counts = [len(each.features) for each in batch]

        true_leads = torch.tensor([each.lead for each in batch])
        known = ~true_leads.isnan()
        lead_error = functional.smooth_l1_loss(leads[known], true_leads[known], beta=0.2)

        odds = leads * self.log_sharpness.exp() / (torch.tensor(counts) + 1).sqrt()
        chances = torch.tensor([each.chance for each in batch])
        chance_error = functional.binary_cross_entropy_with_logits(odds, chances)

        kept = joined([each.leads for each in batch])

        def log_shares(scores: Tensor) -> Tensor:
            rows = torch.split(scores.masked_fill(kept.isnan(), UNTRIED), counts)
            table = nn.utils.rnn.pad_sequence(list(rows), batch_first=True, padding_value=UNTRIED)
            return table.log_softmax(1)

        wanted = log_shares(kept * SCALE).exp()
        prior_error = functional.kl_div(log_shares(priors), wanted, reduction="batchmean")

        fate_error = functional.mse_loss(fates, joined([each.fates for each in batch]).float())
        return torch.stack([lead_error, chance_error, prior_error, fate_error])

    def weights(self) -> dict[str, Array]:
        """Return the weights as `Network` takes them."""
        tensors = self.state_dict()
        tensors["exit"] = (tensors["exit"] * EXIT_SCALES)[:, :2]
        tensors["sharpness"] = tensors.pop("log_sharpness").exp()
        return {name: tensor.numpy().copy() for name, tensor in tensors.items()}


def joined(arrays: Sequence[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.concatenate(arrays))


class Learner:
    """Trains a model: its stacks of matrices by Muon, and the rest by Adam."""

    def __init__(self) -> None:
        self.model = Model()
        self.average = deepcopy(self.model)  # Steadier than the model, so it is the one that plays.
        stacks = (self.model.near, self.model.far, self.model.update)
        self.momenta = {stack: torch.zeros_like(stack) for stack in stacks}
        rest = [each for each in self.model.parameters() if each not in self.momenta]
        self.adam = torch.optim.Adam(rest, betas=(0.9, 0.99))

    def step(self, batch: Sequence[Example], rate: float) -> None:
        self.model.zero_grad()
        torch.autograd.backward(self.model.errors(batch).sum())
        nn.utils.clip_grad_norm_(self.model.parameters(), 2.0)
        self.adam.param_groups[0]["lr"] = rate / 3
        self.adam.step()
        with torch.no_grad():
            for stack, momentum in self.momenta.items():
                assert stack.grad is not None
                momentum.lerp_(stack.grad, 0.05)
                stack.mul_(1 - 0.1 * rate)
                stack.sub_(rate * orthogonal(stack.grad.lerp(momentum, 0.95)))
            pairs = zip(self.average.parameters(), self.model.parameters(), strict=True)
            for mean, latest in pairs:
                mean.lerp_(latest, 0.01)


def orthogonal(stack: Tensor) -> Tensor:
    """Bring the singular values of each matrix near 1. PyTorch's own Muon is slow on a CPU."""
    stack = stack / (stack.square().sum(dim=(1, 2), keepdim=True).sqrt() + 1e-12)
    for _ in range(5):
        square = stack.mT @ stack
        stack = 3.4445 * stack + stack @ (2.0315 * square @ square - 4.775 * square)
    return stack


def train(output: Path, laps: int, count: int, seed: int) -> None:
    """Train for that many laps of `count` new examples, and write the weights after each."""
    torch.manual_seed(seed)
    rng = Random(seed)
    learner = Learner()
    remembered: deque[Example] = deque(maxlen=REMEMBERED_LAPS * count)
    steps = round(STEPS_PER_EXAMPLE * count)
    started = monotonic()
    print("Errors on new examples:   lead chance  prior   fate")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        coming = pool.submit(make_examples, learner.average.weights(), count, f"{seed}", False)
        for lap in range(1, laps + 1):
            new = coming.result()
            if lap < laps:
                weights = learner.average.weights()
                large = lap > SOLVER_SHARE * laps
                coming = pool.submit(make_examples, weights, count, f"{seed} {lap}", large)
            with torch.no_grad():
                errors = learner.average.errors(rng.sample(new, count // 8))
            figures = "".join(f"{error:7.3f}" for error in errors)
            minutes = (monotonic() - started) / 60
            print(f"lap {lap:3} after {minutes:4.1f} min {figures}", flush=True)

            remembered += new
            # The labels improve as the network does, so the oldest half is left out.
            examples = list(remembered)[-count * (lap // 2 + 2) :]
            for step in range(steps):
                done = (lap - 1 + step / steps) / laps
                rate = LEARNING_RATE * min(1, 1.4 * (1 - done))
                learner.step(rng.sample(examples, BATCH), rate)
            weights = learner.average.weights()
            halves = {name: array.astype(np.float16) for name, array in weights.items()}
            np.savez(output, **halves)  # type: ignore[arg-type]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the .npz file to write")
    parser.add_argument("--laps", type=int, default=LAPS)
    parser.add_argument("--examples", type=int, default=EXAMPLES, help="how many in each lap")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    # Each of the two processes keeps to one core.
    torch.set_num_threads(1)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    train(arguments.output, arguments.laps, arguments.examples, arguments.seed)


if __name__ == "__main__":
    main()
