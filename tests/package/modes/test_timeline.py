"""A timeline gives the game that making its moves from the start would give."""

import random

from minesweeper import EXPERT
from sweeper.modes import timeline
from sweeper.modes.timeline import Timeline
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import Action, make_again
from sweeper.rules.setup import Setup
from sweeper.store.saved import CLASSIC, Saved


def wandering_game(moves):
    """Random reveals, marks and undos, with each loss taken back."""
    dice = random.Random(1)
    game = ClassicGame(Setup(EXPERT, seed=1), clock=lambda: 0.0)
    while len(game.moves) < moves:
        if game.over or dice.random() < 0.2:
            game.undo()
        else:
            game.apply(
                dice.choice([Action.REVEAL, Action.MARK]), dice.choice(game.order)
            )
    saved = Saved(CLASSIC, game.setup.to_json())
    saved.copy_from(game)
    return saved


def state_of(game):
    return game.player_board, game.state, game.safe_left, game.history, len(game.moves)


def test_any_move_is_reached_in_any_order_by_a_few_moves(monkeypatch):
    monkeypatch.setattr(timeline, "CELLS_BETWEEN_COPIES", 10)
    saved = wandering_game(150)
    line = Timeline(saved, saved.moves)
    made_again = []

    def counted(game, moves):
        made_again.append(len(moves))
        return make_again(game, moves)

    monkeypatch.setattr(timeline, "make_again", counted)
    for made in random.Random(2).sample(range(151), 151):
        expected = saved.unplayed()
        make_again(expected, saved.moves[:made])
        found = line.after(made)
        assert state_of(found) == state_of(expected)
        found.undo()  # Playing on must not reach the timeline's own copies.
    assert max(made_again) < 10
