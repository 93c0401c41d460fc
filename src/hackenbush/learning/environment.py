"""The game as a PettingZoo environment."""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from hackenbush.drawing.picture import Picture
from hackenbush.learning.encoding import FEATURES, MAX_STONES, encode
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.positions.fair import fair_position
from hackenbush.rules import Game, IllegalMoveError, Player, Position, Stone, require_position

Observation = dict[str, NDArray[Any]]

_RENDER_MODES = ("ansi", "human")
_COLUMNS = 78
_LINES = 22


class SetupError(HackenbushError, ValueError):
    """No environment can be made from these arguments."""


class Environment(AECEnv):  # type: ignore[misc]
    """Games between the agents "white" and "black". `env` describes the arguments.

    Action `i` takes `start.stones[i]`, and row `i` of an observation describes that stone, so an
    index keeps its meaning for a whole game. The rows of fallen stones are 0.
    """

    def __init__(
        self,
        kind: str,
        stones: int,
        positions: Iterable[Position] | None,
        first: Player | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self._positions = None if positions is None else list(positions)
        if self._positions is not None:
            for position in self._positions:
                require_position("env", position)
            stones = max([len(position.stones) for position in self._positions], default=0)
        if not 1 <= stones <= MAX_STONES:
            raise SetupError("env() needs positions of 1 to {most:,} stones.", most=MAX_STONES)
        if self._positions is None:
            fair_position(kind, stones, 0)  # It refuses a bad kind or size, before any reset.
        if render_mode not in (None, *_RENDER_MODES):
            given = excerpt(repr(render_mode))
            raise SetupError('render_mode is "ansi", "human" or None, not {given}.', given=given)
        self._kind = kind
        self._stones = stones
        self._first = None if first is None else Player(first)
        self._rng = np.random.default_rng()
        self._game = Game(Position(), Player.BLACK)

        self.metadata = {
            "name": "hackenbush_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [player.value for player in Player]
        # Each agent has spaces of its own, since a space holds the seed for its samples.
        self.action_spaces = {agent: spaces.Discrete(stones) for agent in self.possible_agents}
        self.observation_spaces = {agent: _space(stones) for agent in self.possible_agents}

    @property
    def start(self) -> Position:
        """The position in which this game began."""
        return self._game.start

    @property
    def position(self) -> Position:
        """The position now."""
        return self._game.position

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game. A seed repeats it, and also the games that follow without one."""
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        start = self._next_start()
        drawn = Player.WHITE if self._rng.integers(2) else Player.BLACK
        self._game = Game(start, self._first or drawn)
        self._actions = {stone: action for action, stone in enumerate(start.stones)}

        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin_turn()

    def step(self, action: int | None) -> None:
        """Take a stone. An action that the mask forbids raises, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._game.play(self._stone_of(action))
        self._begin_turn()

    def observe(self, agent: str) -> Observation:
        """Return the position as `agent` sees it. Only the agent to move has actions."""
        player = Player(agent)
        encoding = encode(self.position, player)
        standing = np.array([self._actions[stone] for stone in self.position.stones], np.intp)
        features = np.zeros((self._stones, len(FEATURES)), np.float32)
        features[standing] = encoding.features
        touching = np.zeros((self._stones, self._stones), np.int8)
        touching[np.ix_(standing, standing)] = encoding.touching
        mask = np.zeros(self._stones, np.int8)
        if player is self._game.to_move:
            mask[[self._actions[stone] for stone in self.position.moves(player)]] = 1
        return {"observation": features, "touching": touching, "action_mask": mask}

    def render(self) -> str | None:
        """Draw the position in ASCII. The mode "ansi" returns the text, and "human" prints it."""
        if self.render_mode is None:
            raise SetupError('To render, give env() the render_mode "ansi" or "human".')
        picture = Picture(self.start, _COLUMNS, _LINES, ascii_only=True)
        width, height = picture.size
        standing = set(self.position.stones)
        lines = []
        for y in range(height):
            cells = picture.line(y, 0, width, standing)
            lines.append("".join([cell.text for cell in cells]).rstrip())
        winner = self._game.winner
        lines.append(f"{winner.value} has won" if winner else f"{self.agent_selection} to move")
        text = "\n".join(lines)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Do nothing, since there is no window. PettingZoo asks for this beside `render`."""

    def _next_start(self) -> Position:
        if self._positions:
            return self._positions[self._rng.integers(len(self._positions))]
        return fair_position(self._kind, self._stones, int(self._rng.integers(2**63)))

    def _stone_of(self, action: Any) -> Stone:
        index = operator.index(action)
        if 0 <= index < len(self.start.stones):
            stone = self.start.stones[index]
            if stone in self.position.moves(self._game.to_move):
                return stone
        raise IllegalMoveError(
            "The action mask of {agent} forbids action {action}.",
            agent=self.agent_selection,
            action=index,
        )

    def _begin_turn(self) -> None:
        """Select the player to move, and end the game if that player has no stone to take."""
        self.agent_selection = self._game.to_move.value
        winner = self._game.winner
        if winner:
            self.rewards = {agent: 1 if agent == winner.value else -1 for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


def _space(stones: int) -> spaces.Dict:
    # The largest count among the features is a joint's degree, to which a loop adds 2.
    features = spaces.Box(0, 2 * stones, (stones, len(FEATURES)), np.float32)
    touching = spaces.Box(0, 3, (stones, stones), np.int8)
    mask = spaces.Box(0, 1, (stones,), np.int8)
    return spaces.Dict({"observation": features, "touching": touching, "action_mask": mask})
