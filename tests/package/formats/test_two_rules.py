"""The two rules of reading text.

Nothing is dropped or added in silence, and a refusal blames only what is surely wrong.
"""

import random
import re
from string import ascii_uppercase

import pytest
from decorations import cells_of, played, without_flags
from hypothesis import example, given, settings
from hypothesis import strategies as st

from minesweeper import InputError
from sweeper.formats import reader, symbols
from sweeper.reports.analyse import coach_for

# Hidden, zero and flag.
MARKS = ["?0x", "x0!", "_0X", "H0F", "x.!", "? F", ("-1", "0", None), ("", "0", "F")]
TITLES = ["My board", "Puzzle 3", "Stuck on 3 May, any ideas?"]
LINES = re.compile(r"[Ll]ines? ((?:\d+(?:, (?=\d)| and (?=\d)| to )?)+)")


def lines_named(text):
    """The numbers of all the lines that a text names."""
    named = set()
    for listed in LINES.findall(text):
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", listed):
            named.update(range(int(first), int(last or first) + 1))
    return named


def read(text, mines=None, meanings=None):
    """The board as `analyse` takes it. A slash between spaces is a line break."""
    data = (text.replace(" / ", "\n") + "\n").encode()
    board = reader.read(data, mines, symbols.parse(meanings))
    if not board.only_layout:
        coach_for(board, trust_flags=False)
    return board


def refusal(text, mines=None):
    with pytest.raises(InputError) as raised:
        read(text, mines)
    return str(raised.value)


class Decorated:
    """A position that is written out, with random things round it that are no cells."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.position = played(seed).position()
        self.marks = chance.choice(MARKS)
        self.gap = chance.choice(self.gaps())
        self.cells = cells_of(self.position, *self.marks)
        self.labels = chance.choice(["", "", "up", "down"])
        self.has_right_labels = self.labels and chance.random() < 0.4
        self.prefix = chance.choice(["", "", "", "> ", "// "])
        self.above = self.some(self.title, self.header, self.rule, self.ruler)
        self.below = self.some(self.rule, self.title)

    def gaps(self):
        if self.marks[0] == "":
            return [",", ";"]
        return [" ", ","] if self.marks[0] == "-1" else ["", " ", ",", "\t"]

    def some(self, *makers):
        chosen = [make for make in makers if self.chance.random() < 0.35]
        return [line for make in chosen for line in make()]

    def title(self):
        return [self.chance.choice(TITLES)]

    def header(self):
        sides = [len(self.cells), len(self.cells[0])]
        self.chance.shuffle(sides)
        form = self.chance.choice(["{} {}", "{} {} {}", "{} {}\n{}"])
        return form.format(*sides, self.position.mines).split("\n")

    def rule(self):
        return [self.chance.choice("=~\u2014") * 40]

    def ruler(self):
        columns = range(len(self.cells[0]))
        numbers = [str((col + 1) % 10) for col in columns]
        names = self.chance.choice([numbers, ascii_uppercase[: len(columns)]])
        corner = "  " + (self.gap or " ") if self.labels else ""
        return [corner + self.gap.join(names)]

    def rows(self):
        rows = [self.gap.join(row) for row in self.cells]
        if not self.labels:
            return rows
        numbers = list(range(1, len(rows) + 1))
        if self.labels == "down":
            numbers.reverse()
        gap = self.gap or " "
        return [
            f"{number:2}{gap}{row}"
            + (f"{gap}{number}" if self.has_right_labels else "")
            for number, row in zip(numbers, rows, strict=True)
        ]

    def text(self):
        lines = [*self.above, *self.rows(), *self.below]
        return "\n".join(self.prefix + line for line in lines)

    def row_lines(self):
        return set(range(len(self.above) + 1, len(self.above) + len(self.cells) + 1))

    def other_lines(self):
        count = len(self.above) + len(self.cells) + len(self.below)
        return set(range(1, count + 1)) - self.row_lines()

    def empty_lines(self):
        """Nothing shows whether one of these is a row, so a refusal may ask."""
        numbered = zip(sorted(self.row_lines()), self.cells, strict=True)
        return {number for number, row in numbered if not "".join(row).strip()}


def blamed(message):
    """The lines that a refusal finds fault with."""
    return lines_named(message.partition("In this reading")[0])


@settings(max_examples=400)
@given(st.integers(0, 10**6))
@example(16398)  # Its first row, "5 x1000", looks like a size.
def test_all_that_is_taken_off_is_named_and_no_good_row_is_blamed(seed):
    case = Decorated(seed)
    try:
        board = read(case.text(), case.position.mines)
    except InputError as error:
        assert blamed(str(error)) & case.row_lines() <= case.empty_lines()
        assert "impossible" not in str(error)
        return
    assert without_flags(board.position) == without_flags(case.position)
    named = lines_named(board.reading)
    assert named - case.empty_lines() == case.other_lines()
    assert ("first column is taken for row" in board.reading) == bool(case.labels)
    assert ("last column is taken for row" in board.reading) == bool(
        case.has_right_labels
    )
    assert ("a prefix" in board.reading) == bool(case.prefix)


def test_nine_of_ten_decorated_positions_are_read():
    refused = 0
    for seed in range(200):
        case = Decorated(seed)
        try:
            read(case.text(), case.position.mines)
        except InputError:
            refused += 1
    assert refused <= 20


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.sampled_from(["lost", "extra", "9", "n/a", "Z"]))
def test_a_slip_in_one_row_is_blamed_on_no_other_row(seed, slip):
    case = Decorated(seed)
    case.marks = ("?", "0", "F")
    case.cells = cells_of(case.position, *case.marks)
    row = case.chance.randrange(len(case.cells))
    col = case.chance.randrange(len(case.cells[0]))
    slips = {"lost": [], "extra": ["?", "?"]}
    case.cells[row][col : col + 1] = slips.get(slip, [slip])
    try:
        board = read(case.text(), case.position.mines)
    except InputError as error:
        if "The rows differ" not in str(error):  # That says only what is so.
            faulty = sorted(case.row_lines())[row]
            assert blamed(str(error)) & case.row_lines() <= {faulty}
    else:
        assert "'Z' is a flag" in board.reading


# ---- A line of letters ---------------------------------------------------------------


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("? ? ? ? ? / ? 1 2 1 ? / A B C D E", 3),
        ("a b c d e / ? 1 2 1 ? / ? ? ? ? ?", 1),
        ("????? / ?121? / ABCDE", 3),
        ("?,?,? / 1,2,1 / x,y,z", 3),
        ("> ? ? ? ? ? / > ? 1 2 1 ? / > A B C D E", 3),
        ("? ? ? ? ? /  / ? 1 2 1 ? /  / A B C D E", 5),
        ("0 1 ? ? / 1 2 ? ? / 1 ? ? 1 / A B C D", 4),
    ],
)
def test_letters_that_could_be_a_ruler_or_cells_are_refused(text, line):
    assert f"Line {line} could be a ruler, or a row of hidden" in refusal(text, 2)


@pytest.mark.parametrize("letters", ["? a b c ?", "A ? ? ? B", "?ABC?"])
def test_letters_among_cells_are_no_remark(letters):
    assert blamed(refusal(f"? ? ? ? ? / ? 1 2 1 ? / {letters}", 2)) == {3}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("A B C / ? ? ? / 1 2 1", "HHH 121"),  # They touch no number.
        ("A B C D / 0 0 1 ? / 0 1 2 ? / 0 1 ? ?", "001H 012H 01HH"),  # They touch a 0.
        ("A B C / ----- / 1 2 1 / ? ? ?", "121 HHH"),
        ("  A B C / 1 1 2 1 / 2 ? ? ?", "121 HHH"),
        ("  a b c / 2 1 2 1 / 1 ? ? ? /   a b c", "121 HHH"),
    ],
)
def test_other_letters_are_a_ruler(text, rows):
    board = read(text, 2)
    assert board.position.rows == tuple(rows.split())
    assert "taken for a ruler" in board.reading


def test_letters_that_symbols_names_are_cells():
    board = read("????? / ?121? / ABCDE", 2, "hidden=?ABCDE")
    assert board.position.rows == ("HHHHH", "H121H", "HHHHH")


# ---- Empty lines ---------------------------------------------------------------------


def test_an_empty_line_between_a_title_and_a_zero_is_a_gap():
    board = read("My board,,,, / ,,,, / 0,0,1,, / 0,0,2,, / 1,1,3,, / ,,,,", 5)
    assert board.position.rows == ("001HH", "002HH", "113HH", "HHHHH")
    assert board.reading == (
        "Read as 5x4: a space is hidden; line 1 is taken for a title; "
        "line 2 is taken for a gap; line 6 is taken for a row of blank cells; "
        "the last column is taken for blank cells."
    )


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("My board,,, / ,,, / 1,1,, / ,2,, / ,,,", 2),
        ("1,,, / ,1,, / ,,, / Thanks all,,,", 3),
        (",,,, / 0,0,1,, / 0,0,1,, / 1,1,2,, / ,,,,", 1),
        ("My board /  / * /  * /   *", 2),
        ("My board /  / 111 / 1?1 / 111 11 /     1?", 2),
    ],
)
def test_an_empty_line_that_could_be_a_row_or_a_gap_is_asked_about(text, line):
    assert f"Line {line} is empty" in refusal(text, 3)


def test_an_empty_line_that_the_numbers_need_is_a_row():
    board = read("My board / ,, / 1,1,1 / 0,0,0", 1)
    assert board.position.rows == ("HHH", "111", "000")


def test_a_header_settles_an_empty_line():
    board = read("My board,,, / 4x3x3 / ,,, / 1,1,, / ,,,")
    assert board.position.rows == ("HHHH", "11HH", "HHHH")


def test_an_empty_line_is_no_row_among_rows_that_keep_their_spaces():
    assert read("My board /  / *   /  *  /   *").layout == {(0, 0), (1, 1), (2, 2)}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,1,, / ,2,, / 1,,,", "the last column is taken for blank cells"),
        (",1,1 / ,,1 / ,,", "the first column is taken for blank cells"),
        ("1,1,?, / ?,2,?, / ?,?,?,", "each empty field is taken for a gap"),
    ],
)
def test_an_empty_column_is_named(text, words):
    assert words in read(text, 2).reading


@pytest.mark.parametrize("line", ["", "  "])
def test_a_line_without_commas_is_no_row_of_a_table(line):
    assert read(f"1,1, / {line} / ,2, / ,,1", 2).level.height == 3
    assert read(f",,X / {line} / X,,").layout == {(0, 2), (1, 0)}


def test_padding_is_named():
    assert lines_named(read("  * /  / *").reading) == {2, 3}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1,,, / 2,,, / ,,,", "1HHH 2HHH HHHH"),
        (",,, / ,,,2 / ,,,1 / ,,,", "HHHH HHH2 HHH1 HHHH"),
        ("1\t2\t / \t\t / \t\t", "12H HHH HHH"),
    ],
)
def test_clues_that_count_beside_empty_fields_are_no_ruler(text, rows):
    assert read(text, 3).position.rows == tuple(rows.split())


# ---- Headers -------------------------------------------------------------------------


@pytest.mark.parametrize(
    "rows",
    [
        "0 0 1 ? / 0 1 2 ? / 0 1 ? ?",
        "001. / 012. / 01..",
        "0 0 1 -1 / 0 1 2 -1 / 0 1 -1 -1",
        "0,0,1, / 0,1,2, / 0,1,,",
        "  1? /  12? /  1??",
        "  1 2 3 4 / 1 0 0 1 ? / 2 0 1 2 ? / 3 0 1 ? ?",
    ],
)
@pytest.mark.parametrize(
    ("header", "mines"),
    [
        *[(one, None) for one in ["4 3 2", "3 4 2", "3 4 / 2", "2 / 4 3", "3 / 4 / 2"]],
        *[(one, 2) for one in ["3 4", "4 3", "4,3", "4x3"]],
    ],
)
def test_numbers_that_agree_with_the_rows_are_a_header(header, mines, rows):
    board = read(f"{header} / {rows}", mines)
    assert board.position == (("001H", "012H", "01HH"), 2)
    assert "taken for a header" in board.reading


def test_headers_of_small_and_square_boards():
    assert read("2 2 1 / 1 ? / ? ?").position == (("1H", "HH"), 1)
    assert read("3 / 1.. / ... / ..1", 2).level.height == 3
    assert "total is missing" in refusal("3 / 1.. / ... / ..1")


def test_numbers_that_could_be_a_row_are_one():
    assert read("2 3 2 / ? ? ? / ? ? ?", 4).position.rows == ("232", "HHH", "HHH")


@pytest.mark.parametrize("header", ["5 5 2", "16 16 40", "5 5 / 2"])
def test_numbers_that_do_not_agree_are_blamed_and_no_row_is(header):
    message = refusal(f"{header} / 0 0 1 -1 / 0 1 2 -1 / 0 1 -1 -1", 2)
    assert blamed(message) == set(range(1, header.count("/") + 2))
    assert "3 rows of 4 cells" in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2 3 / *   /  *  /   *", "says 2 rows, and there are 3"),
        ("2 3 / *.. / .*. / ..*", "says 2 rows, and there are 3"),
        ("2 3 / *  /  * / * ", "says 2 rows, and there are 3"),
        ("4 3 / ...* / .... / ..*.", "says 4 rows, and there are 3"),
        ("3 5 / ...* / .... / ..*.", "says 5 columns, and there are 4"),
        ("3x4x2 / 001H / 012H / 01FH", "change places"),
        ("4x2x1 /  /  111 /  1?1", "says 2 rows, and there are 3"),
        ("3 4 5 / ...* / .... / ..*.", "total is given as 5"),
    ],
)
def test_a_header_that_differs_from_the_rows_is_refused(text, words):
    assert words in refusal(text)


def test_what_follows_a_mine_file_is_named():
    assert lines_named(read("2x2x1 / 1H / HH / HH / 0.81").reading) == {1, 4, 5}


# ---- Bad cells and bad rows ----------------------------------------------------------


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("n/a,0,1,? / 0,1,2,? / 0,1,?,?", "Line 1, column 1 has the symbol 'n/a'"),
        ("0,0,1,n/a / 0,1,2, / 0,1,,", "Line 1, column 7 has the symbol 'n/a'"),
        ("#N/A,,, / 1,1,2, / 0,1,,", "Line 1, column 1 has the symbol '#N/A'"),
        ("0,0,1, / 0,1,2, / 0,1,,N/A", "Line 3, column 6 has the symbol 'N/A'"),
        ("1,oops,, / ,2,, / ,,,", "Line 1, column 3 has the symbol 'oops'"),
        ("blank 0 1 ? / 0 1 2 ? / 0 1 ? ?", "Line 1, column 1 has the symbol 'blank'"),
        ("0 0 1 ? / 0 1 2 10 / 0 1 ? ?", "Line 2, column 7 has the symbol '10'"),
        ("1.0,1.5, / ,2.0,", "Line 1, column 5 has the symbol '1.5'"),
        ("0F1qw? / 01211? / 01????", "Line 1, column 4 has the symbol 'q'"),
        ("> 001? / > 019? / > 01??", "Line 2, column 5 has the symbol '9'"),
    ],
)
def test_a_bad_cell_is_named(text, place):
    assert place in refusal(text, 2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("001 / 012? / 01??", "Line 1 has 3 cells, but the board is 4 wide"),
        ("0,0,1, / 0,1,2 / 0,1,, / ,,,", "Line 2 has 3 cells"),
        ("001? / 01?", "The rows differ in length"),
        ("5 0 0 1 ? / 6 0 1 2 ? / 7 0 1 ? ?", "first column counts from 5 to 7"),
        ("x.xx / 1x!x / x!.x", "None of '!', '.', 'x' passes as zero"),
        ("Help me / 001? / 032? / 01??", "taken for a title. If that is right"),
    ],
)
def test_a_refusal_says_no_more_than_is_sure(text, words):
    assert words in refusal(text, 2)


# ---- Other things round the cells ----------------------------------------------------


@pytest.mark.parametrize(
    "text",
    [
        "3 0 0 1 ? / 2 0 1 2 ? / 1 0 1 ? ?",
        "2 001? / 1 012? / 0 01?? /   0123",
        "  1 2 3 4 / 1 0 0 1 ? 1 / 2 0 1 2 ? 2 / 3 0 1 ? ? 3 /   1 2 3 4",
        "3 | 0 0 1 ? | 3 / 2 | 0 1 2 ? | 2 / 1 | 0 1 ? ? | 1",
        "|1|0|0|1|?|1| / |2|0|1|2|?|2| / |3|0|1|?|?|3|",
        ",1,2,3,4, / 1,0,0,1,,1 / 2,0,1,2,,2 / 3,0,1,,,3",
        "\u2014\u2014\u2014\u2014 / 001? / 012? / 01?? / \u2013\u2013\u2013\u2013",
        "0.0,0.0,1.0, / 0.0,1.0,2.0, / 0.0,1.0,,",
        "   0  1    2   3 / 0  0  0  1.0 NaN / 1  0  1  2.0 NaN / 2  0  1  NaN NaN",
        "[[ 0.  0.  1. -1.] /  [ 0.  1.  2. -1.] /  [ 0.  1. -1. -1.]]",
        ":zero::zero::one::question: / :zero::one::two::question: / "
        ":zero::one::question::question:",
    ],
)
def test_other_ways_to_write_one_position(text):
    assert read(text, 2).position.rows == ("001H", "012H", "01HH")


def test_three_cells_that_look_like_a_decimal_are_cells():
    assert read("0.0 / 1.1 / 1.1", 1).position.rows == ("0H0", "1H1", "1H1")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("_ X 1 0 / _ 2 1 0 / _ 1 0 0", "HF10 H210 H100"),
        ("#B10 / #210 / #100", "HF10 H210 H100"),
        ("_  X  1  . / _  2  1  . / _  1  .  .", "HF10 H210 H100"),
        ("-,x,1,0 / -,2,1,0 / -,1,0,0", "HF10 H210 H100"),
        ("_ _ _ / X 2 1 / 1 1 0 / 0 0 0", "HHH F21 110 000"),
        ("# x 1 0 / # x 2 0 / # x 1 0", "H10 H20 H10"),
    ],
)
def test_a_mark_is_a_cell_if_no_hidden_cell_would_be_left(text, rows):
    assert read(text, 2).position.rows == tuple(rows.split())


def test_what_lies_outside_a_list_or_a_link_is_named():
    assert lines_named(read("mines = 1 / [[1, -1], /  [-1, -1]]", 1).reading) == {1}
    assert "no other text" in read("1? / ?? / 4x1:0,0,u1").reading
