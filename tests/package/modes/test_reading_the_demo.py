"""Whole games of the demo, as a viewer sees them on a clock that the test controls."""

import itertools
import time
from typing import NamedTuple

import pytest
from helpers import ROOT
from playing import Player as Viewer
from playing import opened

from minesweeper import BEGINNER, EXPERT, Level
from sweeper.rules.setup import Setup
from sweeper.screen.text import plain

CROWDED = Level(9, 9, 16)  # It has patterns and guesses, in few moves.
BOT = str(ROOT / "examples/counting_bot.py")
RUNS = {
    "solver": {"setup": Setup(CROWDED, seed=1)},
    "solver again": {"setup": Setup(CROWDED, seed=4)},
    "random": {"setup": Setup(BEGINNER, seed=2), "strategies": ["random"]},
    "ghosts": {"setup": Setup(BEGINNER, seed=4), "hunts_ghosts": True},
    "bot": {"setup": Setup(CROWDED, seed=1), "bots": [BOT]},
}


class Sight(NamedTuple):
    lines: list[str]  # of the message
    has_marks: bool
    seconds: float


def watched(monkeypatch, **request):
    """Each message of a run, with the time for which it stays."""
    now = 0.0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    viewer = Viewer(opened("autoplay", **request))
    mode = viewer.mode
    mode.is_one_game = False  # so that the ending has only its own time
    screens = []
    while not mode.outcomes or mode.scene().boards.over:
        if mode.paused:  # at a bot's needless risk
            viewer.send("p")
        assert "At the cursor" not in viewer.words
        assert "read all" not in viewer.words, viewer.text
        lines = [plain(line) for line in viewer.ui.message_lines()]
        has_marks = bool(viewer.ui.message.page.marks)
        screens.append(Sight(lines, has_marks, viewer.ui.due - now))
        now = viewer.ui.due
        viewer.send()
    mode.leave()
    sights = []
    for _, alike in itertools.groupby(screens, key=lambda screen: screen.lines):
        first, *rest = alike
        sights.append(first._replace(seconds=sum(s.seconds for s in (first, *rest))))
    return sights


def sentences_of(sights):
    return [line for sight in sights for line in sight.lines if line.endswith(".")]


@pytest.mark.parametrize("run", RUNS)
def test_nothing_needs_more_than_four_words_a_second(run, monkeypatch):
    sights = watched(monkeypatch, **RUNS[run])
    assert len(sentences_of(sights)) > 2
    for before, sight in itertools.pairwise(sights):
        new = [line for line in sight.lines if line not in before.lines]
        needed = len(" ".join(new).split()) / 4
        if sight.has_marks and sentences_of([sight]):
            needed += 1
        assert sight.seconds >= needed - 1e-6, sight


def test_counting_comes_first_and_no_idea_is_explained_again(monkeypatch):
    sights = watched(monkeypatch, **RUNS["solver"])
    sentences = sentences_of(sights)
    assert sentences[1].startswith("A number counts the mines that touch it.")
    assert len([each for each in sentences if each.startswith("Counting.")]) == 2
    assert ["Counting"] in [sight.lines for sight in sights]


def test_a_bot_is_credited_with_no_proof(monkeypatch):
    sights = watched(monkeypatch, **RUNS["bot"])
    text = " ".join(line for sight in sights for line in sight.lines)
    assert "The coach can prove that safe, but the player gave no proof." in text
    assert " provably safe" in text
    for credit in "certain move", "ounting", "pattern":
        assert credit not in text


def test_stopping_or_slowing_down_brings_back_the_sentence():
    mode = opened("autoplay", setup=Setup(EXPERT, seed=1))
    while not (mode.shows_only_name() and mode.shot.seconds >= 1):
        assert not mode.has_ended
        mode.advance()
    sentence = mode.shot.scene.says
    assert mode.scene().says == [mode.shot.name]
    assert mode.scene().marks == sentence[0].marks
    mode.change_speed(1 / 16)
    assert mode.scene().says == sentence
    mode.change_speed(16)
    mode.toggle_pause()
    assert mode.scene().says == sentence
    assert mode.scene().tally
