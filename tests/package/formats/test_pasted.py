"""Positions in other people's symbols are read right or refused, never misread."""

import pytest
from decorations import cells_of, played, without_flags
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from model import deals

from minesweeper import LEVELS, Console, Game, InputError, Level, Position
from sweeper.formats import reader, symbols
from sweeper.modes.scene import Scene
from sweeper.typed import pictures

# Hidden, zero, flag (None where the form has none) and separator.
LISTED_FORMS = [
    ("?", " ", None, ""),
    ("?", "0", "x", " "),
    ("?", "0", "*", " "),
    *[("x", zero, flag, gap) for zero in "0." for flag in "!*" for gap in ("", " ")],
    ("#", "_", None, " "),
    ("-", "0", None, " "),
    (".", " ", "F", " "),
]
SEPARATORS = ["", " ", "  ", ",", ", ", ";", "\t", "|"]


@given(deals(), st.lists(st.tuples(st.booleans(), st.integers(0, 63)), max_size=12))
def test_our_own_typed_board_is_read_whatever_has_stopped_its_floods(deal, moves):
    size, _ = deal
    game = Game(Level(*size), seed=1)
    cells = list(game.player_board)
    for is_mark, place in moves:
        move = game.mark if is_mark else game.reveal
        move(cells[place % len(cells)])
    picture = pictures.picture(Scene(game, ""), marks=[])
    rows = tuple(row.replace("*", "H") for row in game.position().rows)
    assert reader.read(picture.encode()).position == (rows, game.level.mines)


def written(position, hidden, zero, flag, gap):
    cells = cells_of(position, hidden, zero, flag)
    return "".join(gap.join(row) + "\n" for row in cells)


def read(text, mines=None, meanings=None):
    given = symbols.parse(meanings) if meanings else {}
    return reader.read(text.encode(), mines, given)


@settings(max_examples=500)
@given(
    st.integers(0, 10**6),
    st.permutations("?xX#-._*!@+~=oOHFMBEab■□").map(lambda marks: marks[:3]),
    st.sampled_from([None, "0", " "]),
    st.sampled_from(SEPARATORS),
)
def test_any_symbols_are_read_right_or_refused(seed, marks, plain_zero, gap):
    position = played(seed).position()
    hidden, zero, flag = marks
    zero = plain_zero or zero
    text = written(position, hidden, zero, flag, gap)
    assume(zero not in "?HFM")  # Among their own kind, these are the letters of .mine.
    try:
        found = read(text, position.mines).position
    except InputError as error:
        assert "zero" in str(error)
        assert "--symbols" in str(error)
    else:
        assert without_flags(found) == without_flags(position)
    meanings = f"zero={'space' if zero == ' ' else zero},hidden={hidden},flag={flag}"
    assert read(text, position.mines, meanings).position == position


@pytest.mark.parametrize("form", LISTED_FORMS, ids=repr)
def test_the_usual_forms_need_no_help(form):
    refused = 0
    for seed in range(40):
        position = played(seed, LEVELS["beginner"] if seed % 2 else None).position()
        expected = position if form[2] else without_flags(position)
        try:
            assert read(written(position, *form), position.mines).position == expected
        except InputError:
            refused += 1
    assert refused <= 2


@pytest.mark.parametrize(
    ("text", "mines", "rows"),
    [
        ("   \n111\n???\n???\n", 1, "000 111 HHH HHH"),
        ("   \n111\nHHH\nHHH\n", 1, "000 111 HHH HHH"),
        ("?1 1?", 2, "H101H"),
        ("H1 1H", 2, "H101H"),
        ("5x1x2\nH1 1H", None, "H101H"),
        ("B1E\n12M\nM21\n", 2, "01H 12F F21"),
        ("1 x 1 1 x 1", 2, "1H11H1"),
        ("1x1x1", 2, "1H1H1"),
        ("\t1 1\n\tH H\n", 1, "11 HH"),
        ("4x3x2\n001.\n012.\n01F.\nSeed = 4", None, "001H 012H 01FH"),
        ("001.\n012.\n01..\n", 2, "001H 012H 01HH"),
        ("001*\n012*\n01**\n", 2, "001H 012H 01HH"),
        ("Stuck here:\n```\n..1x\n.12x\n.1!x\n```\nAny ideas?", 2, "001H 012H 01FH"),
        ("    ?1\n    ?21\n    ??1\n    ??1 \n", 2, "H100 H210 HH10 HH10"),
        (",,1,?\n,1,2,?\n,1,F,?\n", 2, "001H 012H 01FH"),
        ("| | |1|#|\n| |1|2|#|\n| |1|#|#|\n", 2, "001H 012H 01HH"),
        ("\n1 1 1\n\n? ? ?\n\n", 1, "111 HHH"),
    ],
)
def test_examples(text, mines, rows):
    assert read(text, mines).position.rows == tuple(rows.split())


def test_it_says_how_it_read_the_symbols():
    assert read("..1x\n.12x\n.1!x\n", 2).reading == (
        "Read as 4x3: '.' is zero, 'x' is hidden, '!' is a flag."
    )
    assert read("?1 1?", 2).reading == "Read as 5x1: a space is zero, '?' is hidden."


@pytest.mark.parametrize(
    ("text", "mines", "meanings", "cause"),
    [
        ("x1.", 1, None, "Either '.' or 'x' could be zero.*--symbols"),
        ("xx1!1xx", 2, None, "whether or not '!' is zero"),
        ("0Z1H\n012H\n01FH\n", 2, None, "Line 1, column 2 has the symbol 'Z'"),
        ("001x\n019x\n01xx\n", 2, None, "Line 2, column 3 has the symbol '9'"),
        ("001x\n01x\n01xx\n", 2, None, "Line 2 has 3 cells"),
        ("0 1\n011\n  1", 2, None, "hidden=space"),
        ("x1.", 1, "zero", "Write it like"),
        ("x1.", 1, "zero=x,zero=.", "at most once"),
        ("x1.", 1, "zero=x,hidden=x", "two meanings"),
        ("x1.", 1, "zero=1", "numbers 1 to 8"),
    ],
)
def test_a_refusal_names_the_true_cause(text, mines, meanings, cause):
    with pytest.raises(InputError, match=cause):
        read(text, mines, meanings)


@pytest.mark.parametrize(
    ("text", "meanings", "row"),
    [
        ("x1.", "zero=x", "01H"),
        ("x1.", "hidden=x,flag=none", "H10"),
        ("x1.", "zero=none,flag=.", "H1F"),
        ("01 ", "hidden=space", "01H"),
        ("019", "hidden=9", "01H"),
    ],
)
def test_symbols_settle_what_the_evidence_cannot(text, meanings, row):
    assert read(text, 1, meanings).position == Position((row,), 1)


@pytest.mark.parametrize("seed", range(30))
def test_our_own_typed_board_is_read_with_its_total(seed):
    game = played(seed, LEVELS["expert"] if seed % 3 == 0 else None)
    picture = Console(game).picture()
    trimmed = "\n".join(line.rstrip() for line in picture.splitlines())
    for text in (picture, trimmed.lstrip(), f"> 3 4\n{trimmed}\nYour move."):
        assert read(text).position == game.position()
    board_alone = picture.rpartition("\n")[0]
    assert read(board_alone, game.level.mines).position == game.position()
    with pytest.raises(InputError, match="--mines"):
        read(board_alone)
    with pytest.raises(InputError, match="several boards"):
        read(f"{picture}\n{picture}")


def test_a_lost_boards_total_counts_its_wrong_flags():
    game = Game(Level(9, 9, 10), seed=1)
    game.reveal((4, 4))
    mines = sorted(game.real_board)
    hidden = [cell for cell in game.player_board if not game.is_open(cell)]
    safe = [cell for cell in hidden if cell not in mines]
    for cell in [mines[0], *safe[:2]]:
        game.mark(cell)
    game.reveal(mines[1])
    picture = Console(game).picture()
    assert picture.count("X") == 2
    assert read(picture).position.mines == 10
