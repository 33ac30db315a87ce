"""Keeping the model in step with what the user has done.

From the program it takes only what was asked for, the seed, the mines and the cells
that a hint has played. The model works out everything else.
"""

from game_model import Classic, Ghosts
from pytest import approx
from store_model import GHOST, Game, Store

from sweeper.modes.recorded import Recorded
from sweeper.modes.review import Review

SLACK = 0.2  # seconds: all the readings of the clock add up to far less
ALWAYS_ASSISTS = ("hint", "cheat", "trace")
ACTIONS = {  # the moves that each command may make
    "reveal": {"reveal", "chord", "joker"},
    "chord": {"chord"},
    "flag": {"mark"},
    "j": {"joker"},
    "undo": {"undo"},
    "answer": {"answer"},
    "hint": {"reveal", "mark"},
}


def variant_of(setup):
    """The size and the rules that share their records, as `stats --json` has them."""
    size = (setup.level.width, setup.level.height, setup.level.mines)
    if setup.file:
        return (*size, "given", 0, None)
    if setup.grade:
        return (*size, "opening", 2, setup.grade)
    if setup.no_guess:
        return (*size, "opening", setup.logic, None)
    return (*size, setup.first, 0, None)


def shows_the_board(copy):
    """Whether a copy shows its game's board, by what is on its terminal."""
    if copy.status is not None or not isinstance(copy.mode, Recorded):
        return False
    if copy.display and copy.words.startswith("Too small"[: copy.size[0] - 1]):
        return False
    return not copy.mode.scene().is_hidden


class Observer:
    def __init__(self, world):
        self.world = world
        self.store = Store()
        self.games = {}  # the model's game, for each mode that plays or reviews one
        self.on_show = {}  # for each copy, the game whose board it shows
        self.seen_at = {}  # for each copy, the time of its latest turn
        self.gain = 0  # the points of GhostSweeper's latest move

    def take_turn(self, copy, given):
        """Give a copy some input, and bring the model up to date."""
        shown = self.on_show.get(copy)
        if shown:
            shown.wait(self.world.waited - self.seen_at[copy])
        was_asked = copy.front and copy.front.asked
        saw_joker_prompt = copy.front and self.shows_joker_prompt(copy)
        copy.take_turn(given)
        self.seen_at[copy] = self.world.waited

        for deed in copy.deeds:
            if isinstance(deed.mode, Recorded):
                self.follow(deed, was_asked, saw_joker_prompt)
        if shown:
            self.store.save(shown)
        if copy.front:
            for mode in copy.front.navigator.trail:
                if mode not in self.games:
                    self.meet(mode, copy)
        for deed in copy.deeds:
            if deed.word == "new" and isinstance(copy.mode, Recorded):
                new = self.games[copy.mode]
                assert new.is_from_file or not new.assisted, "An assist carried over."
        self.on_show[copy] = self.games[copy.mode] if shows_the_board(copy) else None
        if shown and shown is not self.on_show[copy]:
            shown.saved_seconds = shown.seconds
            self.store.save(shown)

    def shows_joker_prompt(self, copy):
        has_room = copy.display and copy.size >= (80, 24) and copy.size[1] >= 24
        if has_room:
            return "Choose the middle" in copy.words
        return getattr(copy.mode.scene(), "is_aiming", False)

    # A command in a game

    def follow(self, deed, was_asked, saw_joker_prompt):
        game = self.games[deed.mode]
        board = game.board
        moves = deed.mode.game.moves[len(game.moves) :]
        if deed.was_refused:
            assert not moves, "A command that was refused has made a move."
            return
        assert {move.action for move in moves} <= ACTIONS.get(deed.word, set())
        if deed.given and deed.word in ACTIONS:
            self.check_move_is_as_given(game, deed, moves, saw_joker_prompt)

        is_assist = (
            deed.word in ALWAYS_ASSISTS
            or (deed.word == "undo" and moves)
            or (deed.word == "odds" and not board.ending)
        )
        if is_assist:
            could_set_record = not (game.assisted or board.ending)
            is_counted = game.number in self.store.endings
            assert (
                was_asked or is_counted or not could_set_record or self.is_spoilt(game)
            )
            game.assisted = True

        score = getattr(board, "score", 0)
        self.play_new_moves(deed.mode, game)
        self.gain = getattr(board, "score", 0) - score
        if deed.word == "hint":
            assert board.ending != "lost", "A hint has opened a mine."
            flagged = {move.cell for move in moves} & board.showing("F")
            assert flagged <= board.mines, "A hint has flagged a safe cell."
        self.store.save(game)

    def is_spoilt(self, game):
        return game.number and self.store.games[game.number].assisted

    def check_move_is_as_given(self, game, deed, moves, saw_joker_prompt):
        board = game.board
        (cell,) = deed.given
        made = [(move.action, move.cell) for move in moves]
        if deed.word == "flag" and board.is_open(cell):  # It may flag by number.
            others = {each for _, each in made} - {cell}
            assert others <= board.around(cell) & board.mines
        elif game.variant != GHOST:
            is_chord = deed.word == "reveal" and not board.is_free(cell)
            action = "chord" if is_chord else {"flag": "mark"}.get(deed.word, deed.word)
            assert made == [(action, cell)]
        elif deed.word == "reveal" and not saw_joker_prompt:
            is_saved = board.is_first_turn and cell in board.mines
            action = "joker" if is_saved else "reveal"
            assert made == ([(action, cell)] if board.is_free(cell) else [])

    def play_new_moves(self, mode, game):
        board = game.board
        if game.variant != GHOST:
            board.mines = mode.game.real_board
            assert len(board.mines) == game.variant[2]
            assert game.mines in (frozenset(), board.mines), "The mines have moved."
        for move in mode.game.moves[len(game.moves) :]:
            is_first = game.variant != GHOST and not board.start
            game.play(*move)
            if is_first and board.start:
                game.mines = board.mines
                is_safe = board.start not in board.mines
                assert is_safe or game.is_from_file, "The first move has lost."

    # A mode that has just been opened

    def meet(self, mode, copy):
        if isinstance(mode, Review):
            self.store.spoil(mode.saved.number)
            self.games[mode] = self.store.games[mode.saved.number].clone()
        elif isinstance(mode, Recorded):
            restored = mode.request.restored
            number = restored.saved.number if restored else None
            game = self.resumed(mode, number, copy) if number else self.begun(mode)
            game.assisted |= mode.request.cheat or mode.request.trace
            self.games[mode] = game
            self.play_new_moves(mode, game)
            self.store.save(game)

    def resumed(self, mode, number, copy):
        game = self.store.games[number].clone()
        assert not game.board.ending, "A finished game has been resumed."
        assert len(mode.game.moves) == len(game.moves)
        seconds = mode.game.watch.read()
        assert game.saved_seconds - SLACK < seconds < game.seconds + SLACK
        game.seconds = game.saved_seconds = round(seconds, 6)
        for other in set(self.world.copies) - {copy}:
            games = [m for m in other.front.navigator.trail if isinstance(m, Recorded)]
            game.assisted |= any(self.games[each].number == number for each in games)
        return game

    def begun(self, mode):
        request = mode.request
        seed = mode.game.seed
        setup = getattr(mode.game, "setup", None)
        if setup:
            board = Classic(setup.level.width, setup.level.height, setup.question_marks)
            game = Game(board, variant_of(setup), seed, is_from_file=bool(setup.file))
            game.mines = (
                mode.game.real_board if self.was_given_mines(mode) else frozenset()
            )
        else:
            layouts = mode.game.layouts()
            game = Game(Ghosts(layouts), GHOST, seed, mines=layouts[0])

        is_second_try = bool(request.restored)
        if is_second_try:
            game.seconds = request.restored.saved.seconds
            assert mode.game.watch.read() == approx(game.seconds, abs=SLACK)
        if is_second_try or game.is_from_file or request.setup.seed is not None:
            twins = self.store.twins_of(game)
            for twin in twins:
                self.store.spoil(twin.number)
            is_today = request.setup.daily == self.world.today().isoformat()
            game.assisted = bool(twins) or not is_today
        return game

    def was_given_mines(self, mode):
        restored = mode.request.restored
        return bool(restored.saved.boards if restored else mode.request.layout)
