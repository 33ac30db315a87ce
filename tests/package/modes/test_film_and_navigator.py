"""A film's controls, the way back between modes, and the choice in a list."""

import pytest
from puppet import Puppet

from minesweeper import Game, InputError, Level
from sweeper.modes import film as films
from sweeper.modes.base import Back, Chooser, Context, Request
from sweeper.modes.film import Film, Shot
from sweeper.modes.navigator import Navigator
from sweeper.modes.replies import Offer
from sweeper.modes.scene import ListLine, Scene


def shots_of(count, landmark=None, stop=None):
    """Each shot has its number, from 0, for a title, and lasts 8 seconds."""
    boards = Game(Level(2, 2, 0))
    for n in range(count):
        yield Shot(Scene(boards, str(n), wait=1), 8, 0, n == landmark, n == stop)


def film_of(count=5, **special):
    return Film(Context(), shots_of(count, **special))


def play(film, words):
    """A dot is the end of a wait."""
    for word in words.split():
        runs = {command.word: command.run for command in film.commands()}
        (runs | {".": film.advance, "on": film.run_on})[word]()
    return film.scene().title, film.delay


@pytest.mark.parametrize(
    ("words", "title", "delay"),
    [
        ("", "0", 8),
        (". . .", "3", 8),
        (". . . .", "4", 8),
        (". . . . .", "4", None),
        (". . . . . back pause", "3", 8),
        (". . . . . back pause .", "4", None),
        ("back", "0, stopped", None),
        (". . . back back", "1, stopped", None),
        (". . . back back next", "2, stopped", None),
        (". back back next", "1, stopped", None),
        ("pause on", "0", 0),
        ("on .", "1", 0),
        ("on . .", "2, stopped", None),
        ("on . . pause", "2", 8),
        ("on pause pause", "0", 8),
        ("faster", "0, at 2 times the speed", 4),
        ("slower", "0, at 0.5 times the speed", 16),
        ("faster " * 7, "0, at 64 times the speed", 0.125),
        ("slower " * 5, "0, at 0.0625 times the speed", 128),
    ],
)
def test_the_controls_of_a_film(words, title, delay):
    assert play(film_of(landmark=2), words) == (title, delay)


def test_a_shot_may_wait_for_the_viewer_who_has_no_cursor_or_clock():
    film = film_of(stop=1)
    assert film.scene().suggested == ("pause", "faster", "slower")
    assert play(film, ".") == ("1, stopped", None)
    scene = film.scene()
    assert scene.suggested == ("pause", "next", "back")
    assert (scene.takes_cells, scene.wait) == (False, None)


@pytest.mark.parametrize(("cells", "earliest"), [(3, 8), (4, 7), (12, 5)])
def test_a_film_keeps_the_shots_that_fit_and_two_more(monkeypatch, cells, earliest):
    monkeypatch.setattr(films, "CELLS_KEPT", cells)
    title, _ = play(film_of(10), ". " * 9 + "back " * 9)
    assert title == f"{earliest}, stopped"


def test_a_film_that_begins_again_has_forgotten_the_last():
    film = film_of(2)
    play(film, ". . back pause")
    film.begin(shots_of(3))
    assert play(film, "") == ("0", 8)
    assert play(film, ".") == ("1", 8)


def test_a_plain_shot_has_no_move_and_holds_nothing_up():
    assert Shot(None, 1)[2:] == (0, False, False, "")


# ---- The navigator


class Page(Puppet):
    pass


class Playing(Puppet):
    is_game = True

    def __init__(self, unfinished_game=""):
        super().__init__()
        self.unfinished_game = unfinished_game


def navigator_at(*modes):
    def refuse(request, context):
        raise InputError("There is none.")

    navigator = Navigator(refuse, Context())
    navigator.trail += modes
    return navigator


def test_going_back_leaves_one_mode_and_uncovers_the_next_but_keeps_the_first():
    first = Puppet()
    second = Page()
    navigator = navigator_at(first)
    navigator.follow(second)
    assert (first.done, second.done) == (["cover"], [])
    navigator.follow(Back())
    navigator.follow(Back())
    assert navigator.trail == [first]
    assert (first.done, second.done) == (["cover", "uncover"], ["leave"])


def test_a_request_that_is_refused_uncovers_the_mode():
    navigator = navigator_at(Puppet())
    with pytest.raises(InputError):
        navigator.follow(Request("resume"))
    assert navigator.mode.done == ["cover", "uncover"]


def test_a_page_replaces_only_its_like_and_a_game_all_that_came_after_its_like():
    page = Page()
    game = Playing()
    other = Puppet()
    navigator = navigator_at(page, game, other)
    new_page = Page()
    navigator.follow(new_page)
    assert (navigator.trail, page.done) == ([game, other, new_page], ["leave"])
    new_game = Playing()
    navigator.follow(new_game)
    assert navigator.trail == [new_game]
    assert [mode.done[-1] for mode in (game, other, new_page)] == ["leave"] * 3


@pytest.mark.parametrize(
    ("old", "new", "is_left"), [("a", "", True), ("a", "a", False), ("", "b", False)]
)
def test_only_another_unfinished_game_is_offered_back(old, new, is_left):
    reply = navigator_at(Playing(old), Page()).follow(Playing(new))
    offer = ["The last game is saved.", Offer("resume", "go back to it")]
    assert reply == (offer if is_left else [])


def test_closing_finishes_what_is_left_to_do_and_stops_the_clock():
    navigator_at().close()
    navigator = navigator_at(Puppet())
    assert not navigator.is_changing
    with navigator.changing():
        assert navigator.is_changing
    assert not navigator.is_changing
    navigator.mode.has_news = True
    navigator.close()
    assert (navigator.mode.has_news, navigator.mode.done) == (False, ["cover"])


# ---- A list


@pytest.mark.parametrize(
    ("texts", "start", "by", "end"),
    [
        ("a_bc", 0, 1, 2),
        ("ab_cd", 3, -1, 1),
        ("a_b", 2, -1, 0),
        ("a_b", 0, 1, 2),
        ("a_b", 1, 0, 2),
        ("a__bc", 0, 1, 3),
        ("_a_", 1, -1, 1),
        ("_a_", 1, 1, 1),
        ("_ab_", 1, 9, 2),
        ("___", 0, 1, 0),
        ("abc", 1, 9, 2),
        ("abc", 1, -9, 0),
    ],
)
def test_the_choice_rests_only_on_what_can_be_chosen(texts, start, by, end):
    chooser = Chooser(Context())
    chooser.known_lines = [
        ListLine(text, None if text == "_" else list) for text in texts
    ]
    chooser.at = start
    chooser.move(by)
    assert chooser.at == end


def test_only_a_line_with_a_word_and_somewhere_to_go_is_a_command():
    chooser = Chooser(Context())
    chooser.known_lines = [
        ListLine("A", word="a"),
        ListLine("B", list),
        ListLine("C", list, "c"),
    ]
    assert [command.word for command in chooser.commands()] == ["c"]
    assert (chooser.choose(), chooser.tick()) == ([], False)
