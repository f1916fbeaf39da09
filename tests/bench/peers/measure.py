"""Plays random games in rhaid and in its peers, and prints the moves a second.

rhaid is timed as a whole process with one job, and a peer only in its loop, after its imports.
The sides take turns, and each keeps its best round.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pyspiel
from open_spiel.python.games import tic_tac_toe
from pettingzoo.classic.connect_four import connect_four

ROOT = Path(__file__).resolve().parents[3]
PACK = "{format: 1, name: peers, game: rules.rhai, levels: [{id: game, opponents: [random]}]}"
# Random games of the same rules are equally long on average, up to this share.
LENGTH_TOLERANCE = 0.05


@dataclass(frozen=True)
class Run:
    games: int
    moves: int
    seconds: float

    @property
    def speed(self) -> float:
        return self.moves / self.seconds

    @property
    def length(self) -> float:
        return self.moves / self.games


@dataclass(frozen=True)
class Contest:
    pack: str
    games: int
    peer: str
    play_peer: Callable[[], Run]


def play_rhaid(rhaid: Path, pack: str, games: int) -> Run:
    """Plays the pack's rules from their first position, with `random` in both seats."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ROOT / "levels" / pack / "rules.rhai", folder)
        Path(folder, "pack.yaml").write_text(PACK)
        flags = ["--pack", folder, "--matches", str(games), "--jobs", "1", "--json"]
        command = [str(rhaid), "run", str(ROOT / "scripts/custom/random.rhai"), *flags]
        started = time.perf_counter()
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - started
    # Exit status 1 only says that not every match was won.
    if ran.returncode not in (0, 1):
        sys.exit(ran.stderr)
    level = json.loads(ran.stdout)["scripts"][0]["levels"][0]
    if level["matches_played"] != games:
        sys.exit(f"{pack} stopped after {level['matches_played']} matches: {level['why']}")
    return Run(games, round(level["mean_rounds"] * games), seconds)


def play_pettingzoo(games: int) -> Run:
    game = connect_four.env()
    moves = 0
    started = time.perf_counter()
    for _ in range(games):
        game.reset()
        for _ in game.agent_iter():
            observation, _, is_over, _, _ = game.last()
            if is_over:
                break
            game.step(random.choice(observation["action_mask"].nonzero()[0]))
            moves += 1
    return Run(games, moves, time.perf_counter() - started)


def play_open_spiel(game: pyspiel.Game, games: int) -> Run:
    moves = 0
    started = time.perf_counter()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            moves += 1
    return Run(games, moves, time.perf_counter() - started)


CONTESTS = [
    Contest("connect4", 10_000, "PettingZoo", lambda: play_pettingzoo(1_000)),
    Contest(
        "tictactoe",
        20_000,
        "OpenSpiel, in Python",
        lambda: play_open_spiel(tic_tac_toe.TicTacToeGame(), 5_000),
    ),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rhaid", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("it needs at least one round")

    print("| Game | Moves a second | Peer | Its moves a second | Ratio |")
    print("|---|--:|---|--:|--:|")
    for contest in CONTESTS:
        random.seed(0)
        ours, theirs = [], []
        for _ in range(options.rounds):
            ours.append(play_rhaid(options.rhaid, contest.pack, contest.games))
            theirs.append(contest.play_peer())
        own, peer = (max(runs, key=lambda run: run.speed) for runs in (ours, theirs))
        if abs(own.length / peer.length - 1) > LENGTH_TOLERANCE:
            sys.exit(f"{contest.pack} lasts {own.length:.1f} moves, but the peer's game {peer.length:.1f}")
        ratio = own.speed / peer.speed
        print(f"| `{contest.pack}` | {own.speed:,.0f} | {contest.peer} | {peer.speed:,.0f} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
