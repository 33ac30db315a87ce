"""Reads the frames of a chain as a pupil would, and checks each by listing patterns.

It knows a frame only by its words and its marks. A clause that it does not know fails.
"""

import re
from collections import Counter
from itertools import product

import model

MARK = r"<\d+>"
MARKS = rf"{MARK}(?:(?:, | and ){MARK})*"


class ChainReader:
    def __init__(self, rows, total, flags, target):
        """`flags` are the mines that a frame may count without a proof."""
        self.rows = rows
        self.total = total
        self.flags = flags
        self.target = target
        self.hidden = model.cells_showing(rows, "HF")
        self.supposed = {}
        self.bounds = {}  # the fewest and the most mines that each group can hold
        self.splits = []  # for each, its cell, what held before it, and its ways tried
        self.is_refuted = False
        self.settled = {}

    def read(self, frame):
        self.marks = [word for word in frame.words if not isinstance(word, str)]
        places = iter(range(99))
        text = "".join(
            w if isinstance(w, str) else f"<{next(places)}>" for w in frame.words
        )
        self.drawn = {cell: mark.text for mark in frame.marks for cell in mark.cells}
        for mark in self.marks:  # No mark that is spoken of may hide another.
            assert {self.drawn[cell] for cell in mark.cells} == {mark.text}, text
        kept = [mark for mark in frame.kept if mark.text in ("!", "+")]
        self.proved = {cell: mark.text == "!" for mark in kept for cell in mark.cells}
        rest = text
        while rest:
            for pattern, check in CLAUSES:
                if found := re.match(pattern, rest):
                    assert check(self, **found.groupdict()), (found[0], text, self.rows)
                    break
            else:
                raise AssertionError(f"an unknown clause: {rest}")
            rest = rest[found.end() :]

    def cells(self, mark):
        return self.marks[int(mark[1:-1])].cells

    # What a sentence is about

    def about(self, cells, mines):
        facts = self.proved | self.supposed
        assert all(cell in self.drawn for cell in cells & self.supposed.keys())
        self.found = sum(facts.get(cell, False) for cell in cells)
        self.need = mines - self.found
        self.left = cells - facts.keys()
        self.premises = []
        return not self.is_refuted

    def number(self, mark):
        [(row, col)] = self.cells(mark)
        shown = self.rows[row][col]
        cells = {cell for cell in self.hidden if model.touch(cell, (row, col))}
        return shown in self.drawn[row, col] and self.about(cells, int(shown))

    def counter(self, n):
        left = self.total - len(self.flags) - sum(self.proved.values())
        self.about(self.hidden - self.flags, self.total - len(self.flags))
        return int(n) == left

    def counts_of(self, cells):
        """How many mines these cells hold, in each pattern that the sentence allows."""
        groups = [cells, *(group for group, _, _ in self.premises)]
        assert all(group <= self.left for group in groups)
        boxes = Counter(tuple(cell in group for group in groups) for cell in self.left)
        counts = set()
        for mines in product(
            *(range(min(size, self.need) + 1) for size in boxes.values())
        ):
            if sum(mines) == self.need:
                held = [
                    sum(n for n, box in zip(mines, boxes, strict=True) if box[at])
                    for at in range(len(groups))
                ]
                limits = zip(held[1:], self.premises, strict=True)
                if all(low <= n <= high for n, (_, low, high) in limits):
                    counts.add(held[0])
        return counts

    # Bounds

    def recall(self, marks, limit, figures, total):
        """Bounds that earlier frames must have shown."""
        groups = [self.cells(mark) for mark in re.findall(MARK, marks)]
        figures = [int(n) for n in re.findall(r"\d+", figures or "0")]
        for group, n in zip(groups, figures, strict=True):
            low, high = self.bounds[group]
            assert low >= n if limit == "at least" else high <= n
            self.premises.append(
                (group, n, 99) if limit == "at least" else (group, 0, n)
            )
        return total is None or int(total) == sum(figures)

    def show(self, mark, low=0, high=99):
        """A new bound, which must hold in every pattern."""
        cells = self.cells(mark)
        old_low, old_high = self.bounds.get(cells, (0, 99))
        self.bounds[cells] = (max(low, old_low), min(high, old_high))
        return all(low <= n <= high for n in self.counts_of(cells))

    def all_are(self, mark, what):
        cells = self.cells(mark)
        return self.counts_of(cells) == {0 if what == "safe" else len(cells)}

    def settle(self, mark, what):
        self.settled = dict.fromkeys(self.cells(mark), what != "safe")
        return not self.supposed and self.all_are(mark, what)

    def leaves_over(self, n):
        taken = sum(high for _, _, high in self.premises)
        room = self.left.difference(*(group for group, _, _ in self.premises))
        return self.need - taken == int(n) == len(room)

    # Cases

    def suppose(self, mark, what):
        self.supposed = dict.fromkeys(self.cells(mark), what != "safe")
        self.opposite = what == "safe"
        return self.cells(mark) == {self.target}

    def would_be(self, mark, what):
        holds = self.all_are(mark, what)
        self.supposed = self.supposed | dict.fromkeys(self.cells(mark), what != "safe")
        return holds

    def first_way(self, mark):
        [cell] = self.cells(mark)
        self.splits.append((cell, self.supposed, dict(self.bounds)))
        self.supposed = self.supposed | {cell: True}
        return not self.is_refuted

    def second_way(self, mark):
        cell, supposed, self.bounds = self.splits.pop()
        self.supposed = supposed | {cell: False}
        was_refuted, self.is_refuted = self.is_refuted, False
        return was_refuted and self.cells(mark) == {cell}

    def cannot_be(self):
        self.is_refuted = not self.counts_of(frozenset())
        return self.is_refuted

    def conclude(self, mark, what):
        self.settled = {self.target: self.opposite}
        is_whole = self.is_refuted and not self.splits
        return (
            is_whole
            and self.cells(mark) == {self.target}
            and self.opposite == (what != "safe")
        )


R = ChainReader
M = rf"(?P<mark>{MARK})"
N = r"(?P<n>\d+)"
WHAT = r"(?P<what>a mine|safe)"
CLAUSES = [
    (rf"Suppose that {M} were {WHAT}", R.suppose),
    (rf"There are two ways for {M}\. First suppose that it were a mine", R.first_way),
    (rf"Go back to {M}\. Now suppose that it were safe", R.second_way),
    (rf"(?:That cannot be|Neither way works), so {M} is {WHAT}", R.conclude),
    (rf"The {M}", R.number),
    (rf"The mine counter leaves {N} mines?", R.counter),
    (
        r"(?:The mine counter shows|Without the unproved flags, the counter would show)"
        rf" {N} left",
        lambda r, n: int(n) == r.total - len(r.flags),
    ),
    (
        rf"{N} (?:is|are) marked {M}, so (?P<left>\d+) remains?",
        lambda r, n, mark, left: (
            len(r.cells(mark)) == int(n) == r.total - len(r.flags) - int(left)
        ),
    ),
    (rf"{M} would take {N}", lambda r, mark, n: len(r.cells(mark)) == int(n)),
    (
        rf"(?:leaving|(?:it )?needs) {N}(?: more| mines?)?",
        lambda r, n: r.need == int(n),
    ),
    (r"it needs no more", lambda r: r.need == 0),
    (
        rf"(?:has|would have|would touch) {N} mines?(?: already)?",
        lambda r, n: r.found == int(n),
    ),
    (
        rf"(?:with only|for) {N} (?:cells? left|hidden cells?)",
        lambda r, n: len(r.left) == int(n),
    ),
    (rf"So {M} holds exactly {N}", lambda r, n, mark: r.show(mark, int(n), int(n))),
    (rf"[Ss]o at least {N} (?:is|are) in {M}", lambda r, n, mark: r.show(mark, int(n))),
    (rf"[Ss]o {M} holds at most {N}", lambda r, n, mark: r.show(mark, 0, int(n))),
    (rf"[Ss]o {M} holds no mine", lambda r, mark: r.show(mark, 0, 0)),
    (rf"So (?:each )?{M} would be {WHAT}", R.would_be),
    (rf"[Ss]o (?:each )?{M} is {WHAT}", R.settle),
    (
        rf"(?P<marks>{MARKS}) holds? (?:no mine|(?P<limit>at least|at most) "
        r"(?P<figures>\d+(?: \+ \d+)*)(?: = (?P<total>\d+))?)",
        R.recall,
    ),
    (
        rf"[Oo]nly {N} fits? in {M}",
        lambda r, n, mark: len(r.cells(mark) & r.left) == int(n),
    ),
    (rf"That leaves {N} for \1 cells?", R.leaves_over),
    (r"That leaves none", lambda r: sum(low for _, low, _ in r.premises) == r.need),
    (r"That is too (?:few|many)|but it has no cell left", R.cannot_be),
    (r"[ .,]|\b(?:so|and)\b", lambda r: True),
]
