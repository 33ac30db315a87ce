"""Reads a proof's frames as a pupil would, and checks each clause by listing layouts.

It knows a frame only by its words and its marks. A clause that it does not know fails.
"""

import re
from itertools import product

import model
from reading_chains import ChainReader

NAME = r"(?P<name><\d+>)"
MARKS = r"(?P<marks><\d+>)"
COUNT = r"(?P<n>one|\d+)"
CONNECTIVES = (
    r"[ .,]|\b(?:The|the|So|so|and|Apart from each)\b|\+"
    r"|Simpler steps come first|They show that"
)


def ways(rows, numbers, facts, total=None, also=()):
    """Every set of mines that these numbers, these facts and the total allow."""
    free = [
        cell
        for cell in model.cells_showing(rows, "HF") - facts.keys()
        if total or cell in also or any(model.touch(cell, clue) for clue in numbers)
    ]
    known = {cell for cell in facts if facts[cell]}
    for choice in product([False, True], repeat=len(free)):
        mines = known | {cell for cell, on in zip(free, choice, strict=True) if on}
        fits = all(model.clue((r, c), mines) == int(rows[r][c]) for r, c in numbers)
        if fits and total in (None, len(mines)):
            yield mines


class Reader:
    def __init__(self, proof):
        self.rows, self.total = proof.position
        self.flags = dict.fromkeys(proof.known.given, True)
        self.truth = proof.known.facts | proof.settles
        self.target = proof.cell
        frames = proof.frames()
        assert len(frames) <= 12
        chain = ChainReader(self.rows, self.total, proof.known.given, proof.cell)
        is_chain = proof.last.pattern in ("chain", "counter")
        simple = len(frames) - len(proof.frames_of(proof.last)) if is_chain else None
        for frame in frames[:simple]:
            self.read(frame)
        for frame in frames[simple:] if is_chain else []:
            chain.read(frame)
            assert all(
                self.flags.get(c, self.truth.get(c)) == m
                for c, m in chain.proved.items()
            )
        assert not is_chain or chain.settled == proof.settles

    def read(self, frame):
        assert any(self.target in mark.cells for mark in frame.marks)
        self.marks = [word for word in frame.words if not isinstance(word, str)]
        places = iter(range(99))
        text = "".join(
            w if isinstance(w, str) else f"<{next(places)}>" for w in frame.words
        )
        self.facts = dict(self.flags)
        for mark in frame.kept:
            if mark.text[0] in "!+":
                self.facts |= dict.fromkeys(mark.cells, mark.text[0] == "!")
        numbers = {min(m.cells) for m in frame.marks if m.meaning.name == "NUMBER"}
        named = {cell for mark in self.marks for cell in mark.cells}
        self.numbers = numbers
        self.is_told_as_found = text.startswith("Simpler")
        if not self.is_told_as_found:
            self.ways = list(ways(self.rows, numbers, self.facts, None, named))
            assert self.ways, text

        rest = text
        while rest:
            for pattern, check in CLAUSES:
                if found := re.match(pattern, rest):
                    assert check(self, **found.groupdict()), (found[0], text, self.rows)
                    break
            else:
                raise AssertionError(f"an unknown clause: {rest}")
            rest = rest[found.end() :]

    def cells(self, marks):
        found = [self.marks[int(place)].cells for place in re.findall(r"\d+", marks)]
        return frozenset().union(*found)

    def subject(self, name):
        """Note what a sentence is about: what it shows, its need and its cells."""
        hidden = model.cells_showing(self.rows, "HF")
        row, col = min(self.cells(name))
        self.shown = int(self.rows[row][col])
        hidden = {cell for cell in hidden if model.touch(cell, (row, col))}
        self.need = self.shown - sum(self.facts.get(cell, 0) for cell in hidden)
        self.left = hidden - self.facts.keys()
        self.hidden = hidden
        return True

    def holds(self, marks, limit, n):
        counts = [len(self.cells(marks) & way) for way in self.ways]
        bounds = {
            "at least": {min(counts)},
            "at most": {max(counts)},
            "exactly": set(counts),
        }
        n = number(n)
        if limit == "exactly":
            return bounds[limit] == {n}
        return min(counts) >= n if limit == "at least" else max(counts) <= n

    def claim(self, marks, what):
        cells = self.cells(marks)
        if self.is_told_as_found:
            return {self.truth[cell] for cell in cells} == {what == "a mine"}
        return self.holds(marks, "exactly", str(len(cells) * (what == "a mine")))

    def claim_of_subject(self, marks, what):
        is_its_own = self.cells(marks) <= self.hidden
        return is_its_own and self.claim(marks, "safe" if what == "safe" else "a mine")

    def needs(self, n, more):
        """A mine that is drawn may be counted again, if its cell is counted too."""
        n = number(n)
        self.spare = n - self.need
        self.said = n
        is_new_number = self.shown == n or bool(more) or self.hidden > self.left
        return (
            0 <= self.spare <= self.shown - self.need
            and is_new_number
            and (not more or n < self.shown)
        )

    def has_only(self, n):
        return len(self.left) + self.spare == number(n)

    def touches_only(self, n):
        not_safe = [cell for cell in self.hidden if self.facts.get(cell) is not False]
        return len(not_safe) == number(n) == self.shown

    def pattern(self, digits, exact):
        needs = []
        shown = []
        for place, mark in enumerate(self.marks):
            if mark.meaning.name == "NUMBER":
                self.subject(f"<{place}>")
                needs.append(self.need)
                shown.append(self.shown)
        if exact == "This is the":
            return (
                "-".join(map(str, sorted(set(shown)) * (3 - len(set(shown))))) == digits
            )
        if exact.startswith("Take"):
            return "-".join(map(str, sorted(needs))) == digits or digits == "1-2"
        return len(self.numbers) == 2

    def wall(self, digits):
        lines = [*self.rows, *map("".join, zip(*self.rows, strict=True))]
        run = digits.replace("-", "")
        return any(run in line or run[::-1] in line for line in lines)


def number(word):
    return 1 if word == "one" else int(word)


CLAUSES = [
    (
        r"(?:its other|that|those) cells?, (?P<marks><\d+>), (?:is|are) (?P<what>a "
        r"mine|mines|safe)",
        Reader.claim_of_subject,
    ),
    (r"(?:each )?(?P<marks><\d+>) is (?P<what>a mine|safe)", Reader.claim),
    (
        rf"only {COUNT} of the {MARKS} cells can be (?:a mine|mines)",
        lambda r, n, marks: r.holds(marks, "at most", n),
    ),
    (
        rf"in the {MARKS} cells",
        lambda r, marks: (
            r.holds(marks, "exactly", str(r.said))
            and (setattr(r, "group", r.cells(marks)) or True)
        ),
    ),
    (
        rf"(?:That mine touches|Those touch) the {NAME} too, which",
        lambda r, name: r.subject(name) and r.group <= r.hidden,
    ),
    (rf"needs (?:only )?{COUNT} (?P<more>more )?mines?", Reader.needs),
    (rf"has only {COUNT} cells? left", Reader.has_only),
    (rf"touches only {COUNT} hidden cells?", Reader.touches_only),
    (
        r"already touches its (?P<n>\d )?mines?",
        lambda r, n: r.need == 0 and r.shown == int(n or 1),
    ),
    (r"touches no mine at all", lambda r: r.shown == 0),
    (
        r"(?P<exact>This is the|Take away the known mines, and this is a|"
        r"It works like a) (?P<digits>1-[12])(?: pattern)?",
        Reader.pattern,
    ),
    (r"In a (?P<digits>[\d-]+) wall, [^.]*", Reader.wall),
    (NAME, Reader.subject),
    (CONNECTIVES, lambda r: True),
]
