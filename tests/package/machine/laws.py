"""The laws that hold after every turn of a copy, and those that hold of the store."""

import json
import re

from game_model import GHOST_SECONDS, chance_of_any, is_percent_of, layouts_of
from observer import SLACK
from pytest import approx
from store_model import GHOST

from sweeper.coach.marks import Mark, Meaning
from sweeper.modes.recorded import Recorded
from sweeper.modes.scene import Scene

BOARD_ROW = re.compile(r"^ *\d+ \|(.*)$", re.MULTILINE)


def text_in(parts):
    """All the words of a reply, or of any part of one."""
    if isinstance(parts, list | tuple):
        return "".join(map(text_in, parts))
    return parts if isinstance(parts, str) else ""


def marks_in(parts, meaning):
    """The cells that a reply marks with one meaning."""
    if isinstance(parts, Mark):
        return parts.cells if parts.meaning is meaning else frozenset()
    if isinstance(parts, list | tuple):
        return frozenset().union(*(marks_in(part, meaning) for part in parts))
    return frozenset()


def figure(pattern, text):
    """The number in the first group of a pattern, or None if the text lacks it."""
    found = re.search(pattern, text)
    return float(found[1].replace(",", "")) if found else None


def layouts_in(boards):
    """The model's layouts for a classic board that is on show, if they are few."""
    return layouts_of(boards.player_board, boards.level.mines)


# ---- What is on the terminal ---------------------------------------------------------


def check_turn(copy, observer, was_on_show):
    if copy.status is not None:
        assert not (copy.display and copy.display.is_raw), "The terminal is left raw."
        return
    scene = copy.mode.scene()
    if copy.display:
        check_screen_fits(copy)
    elif was_on_show and was_on_show is not observer.on_show[copy]:
        check_typed_board_is_out_of_sight(copy, was_on_show)
    if isinstance(scene, Scene):
        check_odds(scene)
    for mode in copy.front.navigator.trail:
        if isinstance(mode, Recorded):
            check_game(mode, observer.games[mode], observer)
    if isinstance(copy.mode, Recorded):
        check_board_is_drawn(copy, scene, observer.games[copy.mode])
        check_offers(copy, scene, observer.games[copy.mode])


def check_screen_fits(copy):
    columns, lines = copy.size
    assert len(copy.screen) == lines
    assert all(len(line) < max(columns, 1) for line in copy.screen)
    assert "".join(copy.screen).isprintable()


def check_typed_board_is_out_of_sight(copy, game):
    """A stopped clock with the board still on the terminal would be free time."""
    if game.board.is_timed and not copy.front.is_spoken:
        assert copy.printed.count("\n") >= copy.size[1], "The board is still in sight."


def check_game(mode, game, observer):
    """The board, the time and the standing of a game are the model's."""
    board = game.board
    assert mode.game.boards.player_board == board.faces
    assert mode.game.over == bool(board.ending)
    assert mode.saved.number == game.number
    assert not mode.saved.assisted or game.assisted or observer.is_spoilt(game)
    seconds = mode.game.watch.read()
    if game.variant == GHOST:
        seconds = min(seconds, GHOST_SECONDS)
        hunt = mode.scene().hunt
        counts = (hunt.level, hunt.jokers, hunt.score)
        assert counts == (board.level, board.jokers, board.score)
        assert board.ending or hunt.ghosts_left == len(board.hiding)
    assert seconds == approx(game.seconds, abs=SLACK), "The clock is wrong."


def check_board_is_drawn(copy, scene, game):
    """Where nothing is marked, each cell shows its face. A pause shows none."""
    faces = {cell: str(face or "") for cell, face in game.board.faces.items()}
    is_timed_out = game.variant == GHOST and game.seconds == GHOST_SECONDS
    if scene.marks or scene.odds or scene.is_cheating or is_timed_out:
        return
    if copy.display:
        if copy.front.is_too_small:
            return
        page = copy.front.message.page
        if page.marks or page.boards or scene.is_aiming or copy.front.pane.view.pressed:
            return
        x, y, rows, cols, size = copy.front.pane.geometry
        screen = copy.screen
        for row in rows:
            line = screen[y + (row - rows.start) * size.height + size.height // 2]
            for col in cols:
                left = x + (col - cols.start) * size.width
                shown = line[left : left + size.width].strip()
                if (row, col) == copy.front.pane.view.cursor:
                    shown = shown.strip("[]◄< ")
                assert shown == ("" if scene.is_hidden else faces[row, col])
    elif any(deed.word in ("reveal", "flag", "chord", "undo") for deed in copy.deeds):
        height = max(faces)[0] + 1
        for row, line in enumerate(BOARD_ROW.findall(copy.printed)[:height]):
            expected = [face for (r, _), face in faces.items() if r == row and face]
            assert (
                line.split() == expected
                or "clear!" in copy.printed
                or game.board.ending
            )


def check_odds(scene):
    layouts = scene.odds and not scene.hunt and layouts_in(scene.boards)
    if layouts:
        for cell, chance in scene.odds.odds.items():
            assert chance == approx(chance_of_any({cell}, layouts), abs=1e-9)
        hidden = [
            cell for cell in scene.boards.neighbours if not scene.boards.is_open(cell)
        ]
        assert sorted(scene.odds.odds) == hidden


def check_offers(copy, scene, game):
    """Each mark and each joker in hand belongs to the present position."""
    board = game.board
    if scene.is_aiming and copy.display and copy.size == (80, 24):
        assert "Choose the middle" in copy.words, "A joker is armed, and out of sight."
    if not scene.marks:
        return
    safe = marks_in(scene.marks, Meaning.SAFE)
    mined = marks_in(scene.marks, Meaning.MINE)
    hinted = marks_in(scene.marks, Meaning.HINT)
    assert not any(map(board.is_open, safe | mined | hinted))
    assert all(map(board.is_open, marks_in(scene.marks, Meaning.NUMBER)))
    assert safe.isdisjoint(board.mines)
    assert mined <= board.mines
    if not any(map(board.is_open, board.faces)):  # It can only be the first move.
        assert hinted.isdisjoint(game.mines), "A hint says to start on a mine."
    elif layouts := layouts_in(scene.boards):
        for cell in safe | mined | hinted:
            assert chance_of_any({cell}, layouts) in (0, 1), "A mark is on a guess."


# ---- The figures of an ending --------------------------------------------------------


def check_ending(mode, game, store):
    """It is called once for each ending, when that has just come."""
    board = game.board
    text = text_in(mode.ending)
    assert mode.ending[0].won == (board.ending == "won")
    ending = store.endings.get(game.number)
    if game.variant == GHOST:
        assert figure(r"Score: ([\d,]+)\.", text) == board.score
        return
    assert figure(r"(?:in|after) ([\d.]+) s", text) == approx(game.seconds, abs=SLACK)
    needed = board.least_clicks()
    solved = sum(map(board.is_open, needed))
    clicks = sum(move.cell is not None for move in game.moves)
    assert f"3BV {solved}/{len(needed)} " in text
    assert f"Clicks {clicks} " in text

    wins = store.timed_wins(game.variant)
    is_first_ending = "undo" not in [move.action for move in game.moves]
    others = [win.seconds for win in wins if win is not ending]
    if ending not in wins or not is_first_ending:
        assert "A new best time" not in text
    elif abs(ending.seconds - min(others, default=1e9)) > SLACK:
        assert ("A new best time" in text) == (ending is wins[0])

    if board.showing("@"):
        layouts = layouts_of(board.earlier[-1], len(board.mines))
        check_verdict(text, board.last_opened, layouts)


def check_verdict(text, cells, layouts):
    """`cells` are those that the move opened."""
    assert "guess, 100%" not in text, "A move that is certain to lose is no guess."
    risk = figure(r"was a \w+ guess, (\d+)% risk", text)
    if layouts and risk is not None:
        assert is_percent_of(risk, chance_of_any(cells, layouts))


# ---- The history and the records -----------------------------------------------------


def check_history(world, store):
    status, printed = world.report("history", "--json")
    entries = json.loads(printed)[::-1]
    assert status == 0
    assert [entry["number"] for entry in entries] == list(store.games)
    for entry in entries:
        game = store.games[entry["number"]]
        assert entry["kind"] == (GHOST if game.variant == GHOST else "classic")
        if ending := store.endings.get(game.number):
            assert entry["state"] == ("won" if ending.won else "lost")
            assert entry["assisted"] == ending.assisted
            assert entry["seconds"] == approx(ending.seconds, abs=SLACK)
        else:
            assert (entry["state"], entry["assisted"]) == ("unfinished", game.assisted)
            assert game.saved_seconds - SLACK < entry["seconds"] < game.seconds + SLACK


def check_records(world, store):
    status, printed = world.report("stats", "--json")
    stats = json.loads(printed)
    assert status == 0
    check_tally(stats, store.tally())
    check_tally(stats[GHOST], store.tally(GHOST))
    scores = [best["score"] for best in stats[GHOST]["high_scores"]]
    assert scores == store.high_scores()[:5]

    fields = ("width", "height", "mines", "first", "logic", "grade")
    levels = {tuple(map(level.get, fields)): level for level in stats["levels"]}
    assert levels.keys() == {each.variant for each in store.endings_of()} - {GHOST}
    for variant, level in levels.items():
        check_tally(level, store.tally(variant))
        times = [best["seconds"] for best in level["best_times"]]
        wins = store.timed_wins(variant)
        assert times == approx([win.seconds for win in wins[:5]], abs=SLACK)
        for best in level["best_times"]:
            assert best["no_flags"] == store.endings[best["game"]].no_flags


def check_tally(found, expected):
    assert {name: found[name] for name in expected} == expected


def check_lessons(world, store):
    if store.lessons:
        with world.rewinding_the_store():  # Asking would collect the mistakes.
            lessons = json.loads(world.report("learn", "--json")[1])
        assert {each["lesson"] for each in lessons if each["passed"]} == store.passed
