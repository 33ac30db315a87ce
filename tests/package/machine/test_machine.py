"""One state machine plays the whole program as a user does, and holds it to its laws.

world.py runs the real program in a false world, and user.py gives it commands.
observer.py keeps a model in step, which is game_model.py and store_model.py.
laws.py and figure_laws.py compare the two after every turn.

Each rule draws its choices from one number, so a failure prints the user's diary too.
docs/architecture.md has the command for a long run.
"""

import json
import random
import sqlite3
from contextlib import closing

import laws
from figure_laws import Figures
from hypothesis import note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from observer import Observer
from store_model import GHOST
from user import Clicker, Typist
from world import Copy, World

from sweeper.learn.drilling import Drilling
from sweeper.learn.lessons import LESSONS
from sweeper.modes.recorded import Recorded
from sweeper.modes.scene import Scene

# Small boards reach their endings sooner, and the model can list their layouts.
BOARDS = ["4x3 --mines 3", "4x4 --mines 4", "5x3 --mines 4", "6x2 --mines 3"]
RULES = ["", "", "--first safe", "--first safe", "--question-marks", "--no-guess"]
AIDS = ["--seed 1", "--seed 2 --start 1,1", "--cheat", "--trace", "--trace --start 1,1"]
PLAYERS = ["", "--strategy random", "--strategy random"]
SUBJECTS = ["classic", "classic", "aids", "stored", "daily", "ghost", "demo", "lessons"]
FRONT_ENDS = ["", "", "", "--plain", "--plain", "--screen-reader"]
SIZES = [
    (80, 24),
    (80, 24),
    (120, 40),
    (40, 14),
    (25, 5),
    (24, 24),
    (80, 4),
    (2, 24),
    (1, 1),
]
WAITS = [1, 1, 3, 7, 20, 200]  # seconds
LAYOUT = "*...\n....\n..**\n"
INTERRUPTED = 130
STEPS = 40
STEPS_BETWEEN_REPORTS = 10_000  # of a long run's progress

# Hypothesis favours small integers, which would make the same choices again and again.
choices = st.binary(min_size=4, max_size=4).map(random.Random)


class WholeProgram(RuleBasedStateMachine):
    """One run: a new user, an empty store, and up to STEPS steps."""

    steps = 0  # in all the runs so far
    turns = 0

    def __init__(self):
        super().__init__()
        self.world = None
        self.has_had_two_copies = False
        self.checked_store = None  # its bytes, when it was last compared with the model

    @initialize(dice=choices)
    def begin(self, dice):
        self.world = World(seed=dice.random()).__enter__()
        self.subjects = dice.sample(SUBJECTS, 2)
        self.lesson = dice.choice(LESSONS).name
        (self.world.home / "board.txt").write_text(LAYOUT)
        self.observer = Observer(self.world)
        self.store = self.observer.store
        self.figures = Figures(self.observer)
        self.start(self.any_arguments(dice), dice)

    def teardown(self):
        if self.world:
            note("\n".join(["The user's diary:", *self.world.diary]))
            self.world.__exit__()

    # One turn

    def send(self, copy, given):
        WholeProgram.turns += 1
        number = self.world.copies.index(copy) + 1
        self.world.diary.append(f"  {number}: {getattr(given, '__name__', given)!r}")
        was_on_show = self.observer.on_show.get(copy)
        self.observer.take_turn(copy, given)
        assert copy.status in (None, 0, 2)
        laws.check_turn(copy, self.observer, was_on_show)
        self.figures.check_turn(copy)

    def user(self, dice):
        """Someone at one of the copies. If none is running, one is started."""
        while not self.world.copies:
            self.start(self.any_arguments(dice), dice)
        copy = dice.choice(self.world.copies)
        kind = Clicker if copy.display else Typist
        return kind(copy, dice, lambda given: self.send(copy, given))

    def let_time_pass(self, seconds):
        self.world.diary.append(f"  wait {seconds:.2f} s")
        self.world.wait(seconds)
        for copy in list(self.world.copies):
            self.send(copy, copy.nothing)

    # Starting

    def any_arguments(self, dice):
        """A command line, on one of the few subjects that this run keeps to."""
        game = f"--size {dice.choice(BOARDS)} {dice.choice(RULES)}"
        number = dice.randint(1, len(self.store.games) + 1)
        seed = f"--seed {dice.randrange(1000)}"
        command_lines = {
            "classic": [game],
            "aids": [game, f"{game} {dice.choice(AIDS)}", "--board board.txt"],
            "stored": [
                game,
                "resume",
                f"resume {number}",
                "replay",
                f"replay {number}",
            ],
            "daily": ["daily", "daily", "daily --date 2027-03-02"],
            "ghost": ["ghost", "ghost", "ghost --seed 3", f"ghost --autoplay {seed}"],
            "demo": [f"autoplay {game} --first safe {seed} {each}" for each in PLAYERS],
            "lessons": ["learn", *[f"learn {self.lesson}"] * 4],
        }
        return dice.choice(command_lines[dice.choice(self.subjects)])

    def start(self, arguments, dice):
        argv = [*arguments.split(), *dice.choice(FRONT_ENDS).split()]
        self.world.diary.append(f"minesweeper {' '.join(argv)}")
        copy = Copy(self.world, argv)
        self.send(copy, "")
        self.let_time_pass(0)  # A typed demo may have taken some.
        self.watch(copy, dice)
        return copy

    def come_back_to(self, game, dice, was_saved_last):
        """Start again. If a game was left unfinished, it must be the one resumed."""
        stored = self.store.games.get(game.number) if game else None
        if not stored or stored.board.ending:
            return
        is_latest = was_saved_last and dice.random() < 0.7
        copy = self.start("resume" if is_latest else f"resume {game.number}", dice)
        assert self.observer.games[copy.mode].number == game.number

    def game_at(self, user):
        mode = user.copy.mode
        return self.observer.games[mode] if isinstance(mode, Recorded) else None

    # Commands

    @rule(dice=choices)
    def give_any_commands(self, dice):
        for _ in range(dice.randint(1, 4)):
            user = self.user(dice)
            user.give(dice.choice(user.words()), says_yes=dice.random() < 0.8)

    @rule(dice=choices)
    def keep_to_a_few_commands(self, dice):
        """Faults between two features need both to be used again and again."""
        user = self.user(dice)
        words = [word for word in user.words() if word != "quit"]
        words = [*dice.sample(words, 2), "reveal"]
        for _ in range(dice.randint(3, 8)):
            if user.copy.status is None:
                user.give(dice.choice(words))

    @rule(dice=choices)
    def give_suggested_commands(self, dice):
        for _ in range(dice.randint(1, 5)):
            user = self.user(dice)
            user.give(dice.choice([*user.scene.suggested, "reveal"]))

    @rule(dice=choices)
    def do_anything(self, dice):
        for _ in range(dice.randint(1, 4)):
            self.user(dice).do_anything()

    @rule(dice=choices)
    def go_through_lists(self, dice):
        self.user(dice).give(dice.choice(["menu", "history", "learn"]))
        for _ in range(dice.randint(1, 3)):
            self.user(dice).choose_a_line()

    @rule(dice=choices)
    def go_back(self, dice):
        self.user(dice).go_back()

    @rule(dice=choices)
    def think_better_of_each_suggestion(self, dice):
        user = self.user(dice)
        for word in user.scene.suggested:
            user.give(word, says_yes=False)
            user.go_back()
            if user.copy.display and isinstance(user.scene, Scene):
                assert not user.scene.is_aiming, "A joker has outlived Escape."

    @rule(dice=choices)
    def play_well(self, dice):
        """Knowing the answers wins games, clears levels and passes lessons."""
        user = self.user(dice)
        slips = dice.choice([0, 0.1, 0.2])
        for _ in range(dice.choice([1, 2, 12, 12, 30])):
            user.read_on()
            move = self.good_move(user, dice)
            if move is None:
                break
            if dice.random() < slips:
                move = (dice.choice(["reveal", "flag"]),)
            user.give(*move)
            if move == ("example",):  # Someone who has passed grows careless.
                slips = 0.4
            if dice.random() < 0.2:
                self.let_time_pass(1)

    def good_move(self, user, dice):
        mode = user.copy.mode
        if isinstance(mode, Drilling):
            if mode.is_done:
                return ("example",)
            if mode.tasks:
                task = mode.tasks[0]
                return "flag" if task.action == "mark" else "reveal", task.cell
            if proof := mode.judge.drill.proof:
                return "flag" if proof.mined else "reveal", proof.cell
            return "reveal", min(mode.judge.drill.best_guesses)
        game = self.game_at(user)
        if game is None or game.board.ending:
            return None
        board = game.board
        safe = [c for c in board.faces if c not in board.mines and not board.is_open(c)]
        cell = getattr(mode.game, "marked_start", None) or dice.choice(safe)
        return "reveal" if board.is_free(cell) else "flag", cell

    @rule(dice=choices)
    def chord_on_any_flags(self, dice):
        user = self.user(dice)
        game = self.game_at(user)
        numbers = sorted(game.board.showing(1, 2)) if game else []
        if numbers:
            cell = dice.choice(numbers)
            free = sorted(filter(game.board.is_free, game.board.around(cell)))
            dice.shuffle(free)
            for near in free[: game.board.faces[cell]]:
                user.give("flag", near)
            user.give("chord", cell)

    # Time and the terminal

    @rule(dice=choices)
    def wait(self, dice):
        self.let_time_pass(dice.choice(WAITS))

    @rule(dice=choices)
    def watch_what_plays_by_itself(self, dice):
        self.watch(self.user(dice).copy, dice)

    def watch(self, copy, dice):
        for _ in range(dice.choice([0, 3, 30, 30])):
            if copy.status is None and copy.display and copy.mode.delay is not None:
                self.let_time_pass(copy.mode.delay)

    @rule()
    def sleep_on_it(self):
        self.world.diary.append("  a day later")
        self.world.days += 1

    @rule(dice=choices)
    def resize(self, dice):
        user = self.user(dice)
        copy = user.copy
        if copy.display:
            user.give(dice.choice(["", "", "menu", "learn"]))
            for size in dice.choice(SIZES), dice.choice(SIZES[:3]):
                self.world.diary.append(f"  resize to {size}")
                copy.size = size
                self.send(copy, copy.nothing)
                self.let_time_pass(dice.choice([0, 2]))
                user.give(dice.choice(user.words()))
                if copy.status is not None:
                    break

    @rule(dice=choices)
    def suspend(self, dice):
        copy = self.user(dice).copy
        self.send(copy, copy.ctrl_z)
        self.let_time_pass(0)

    # Leaving and coming back

    @rule(dice=choices)
    def quit_and_come_back(self, dice):
        user = self.user(dice)
        game = self.game_at(user)
        user.give("quit")
        assert user.copy.status == 0
        self.come_back_to(game, dice, was_saved_last=not self.has_had_two_copies)

    @rule(dice=choices)
    def be_killed_and_come_back(self, dice):
        user = self.user(dice)
        self.world.diary.append("  kill -9")
        with self.world.rewinding_the_store():
            user.copy.interrupt()
        self.come_back_to(self.game_at(user), dice, len(self.store.games) == 1)

    @rule(dice=choices)
    def interrupt_a_command(self, dice):
        """The model cannot know how far the command came, so the store is put back."""
        user = self.user(dice)
        inputs = user.inputs_for(dice.choice(user.words()))
        calls = int(2 ** dice.uniform(2, 9))
        self.world.diary.append(f"  Ctrl-C after {calls} calls of {inputs}")
        with self.world.rewinding_the_store():
            user.copy.interrupt_during("".join(inputs), calls)
            assert user.copy.status in (0, INTERRUPTED)
            assert not (user.copy.display and user.copy.display.is_raw)
            entries = json.loads(self.world.report("history", "--json")[1])
            assert len(entries) - len(self.store.games) in (0, 1)

    @rule(dice=choices)
    def open_a_second_copy(self, dice):
        game = self.game_at(self.user(dice))
        if len(self.world.copies) == 1:
            self.has_had_two_copies = True
            is_same = game and game.number and dice.random() < 0.5
            arguments = f"resume {game.number}" if is_same else self.any_arguments(dice)
            self.start(arguments, dice)

    # The store, and other programs

    @rule(dice=choices)
    def play_while_the_store_is_locked(self, dice):
        user = self.user(dice)
        game = self.game_at(user)
        if len(self.world.copies) > 1 or not (game and game.number):
            return
        with closing(sqlite3.connect(self.world.store_file)) as other:
            lock = dice.choice(["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
            self.world.diary.append(f"  another program runs {lock}")
            other.execute(lock)
            other.execute("SELECT * FROM games").fetchall()
            moves = len(game.moves)
            for _ in range(dice.randint(1, 4)):
                user.give(dice.choice(["reveal", "reveal", "flag", "hint", "new"]))
                is_drawn = (
                    user.copy.size == (80, 24) and "Mines left" in user.copy.words
                )
                if len(game.moves) > moves and (user.copy.display or is_drawn):
                    assert "Not saving" in user.copy.words or user.copy.size != (80, 24)
        self.world.diary.append("  the other program ends")
        self.let_time_pass(1)
        assert "Not saving" not in user.copy.words

    @rule(dice=choices)
    def export_a_game(self, dice):
        games = [game for game in self.store.games.values() if game.variant != GHOST]
        if games:
            game = dice.choice(games)
            self.world.diary.append(f"minesweeper export {game.number}")
            assert self.world.report("export", str(game.number))[0] == 0
            if game.mines:
                self.store.spoil(game.number)

    @rule(dice=choices)
    def paste_the_typed_board_into_analyse(self, dice):
        user = self.user(dice)
        game = self.game_at(user)
        if user.copy.display or not game or game.variant == GHOST:
            return
        for word in dice.choices(["reveal", "flag"], k=dice.randint(0, 6)):
            user.give(word)
        user.give("board")
        scene = user.scene
        is_bare = not (
            scene.marks or scene.odds or scene.is_cheating or scene.is_hidden
        )
        has_numbers = game.board.showing(*range(1, 9))
        if is_bare and has_numbers and not user.copy.front.is_spoken:
            picture = user.copy.printed.split("Time:")[0]
            status, printed = self.world.report("analyse", picture, "--json")
            assert status == 0
            assert json.loads(printed)["mines"] == len(game.mines)

    @invariant()
    def history_records_and_lessons_are_the_models(self):
        WholeProgram.steps += 1
        if WholeProgram.steps % STEPS_BETWEEN_REPORTS == 0:
            print(
                f"{WholeProgram.steps:,} steps, {WholeProgram.turns:,} inputs",
                flush=True,
            )
        file = self.world.store_file
        stored = file.read_bytes() if file.exists() else b""
        if stored != self.checked_store:
            laws.check_history(self.world, self.store)
            laws.check_records(self.world, self.store)
            laws.check_lessons(self.world, self.store)
            self.checked_store = file.read_bytes() if file.exists() else b""


def test_the_whole_program_keeps_its_laws(monkeypatch):
    # Hypothesis follows each new run with five near copies of it, and has no setting
    # for that. Here a run is dear, and new ones find much more.
    runner = "hypothesis.internal.conjecture.engine.ConjectureRunner"
    monkeypatch.setattr(
        f"{runner}.generate_mutations_from", lambda *_: None, raising=False
    )
    run_state_machine_as_test(
        WholeProgram, settings=settings(stateful_step_count=STEPS)
    )
