"""One or more players on the same boards, with several batches of games out at once.

Games finish in any order, but each player's are scored in the order of the boards. So
the results are the same however many batches are out.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice, tee

from sweeper.bench.boards import Board
from sweeper.bench.losses import FAULT, Loss
from sweeper.bench.players import Player
from sweeper.bench.referee import Played
from sweeper.bench.report import Report
from sweeper.bots.faults import Fault, LoadFault, TimeoutFault
from sweeper.terminal import signals

# A player "keeps timing out" when it reaches either of these.
TIMEOUTS_IN_A_ROW = 3
TIMEOUTS_IN_ALL = 10

FIRST_BATCH = 5  # boards, while a player's pace is not known
BATCH_SECONDS = 2  # of play, beside which it costs little to load the player
FORFEITS_AT_ONCE = 500
MOST_AHEAD = 10_000  # boards that one player may be ahead of the slowest
WAIT_SECONDS = 0.1  # On Windows, Ctrl-C cannot end a wait.

Batch = dict[int, Board]  # by their numbers
# It starts some games. Its result may lack the last ones, which are then sent again.
Submitter = Callable[[Player, list[Board]], Future[list[Played]]]
FaultListener = Callable[[Player, Board, Fault], object]


class Entrant:
    """One player in a contest, with the boards it has taken and their results."""

    def __init__(self, player: Player, boards: Iterator[Board]) -> None:
        self.player = player
        self.boards = enumerate(boards)
        self.given_back: Batch = {}  # handed out, but not played
        self.handed_out = 0
        self.has_new_boards = True
        self.finished: dict[int, tuple[Board, Played]] = {}  # by number, out of order
        self.scored: deque[tuple[Board, Played]] = deque()  # in order
        self.games_scored = 0
        self.seconds_scored = 0.0
        self.timeouts = 0
        self.timeouts_in_a_row = 0
        self.has_had_a_fault = False
        # Once the player has forfeited, this is the result of each of its games.
        self.forfeit: Played | None = None
        self.report = Report(player=player)  # of the boards that all have played

    def take(self, count: int) -> Batch:
        """Take up to `count` boards to play. Any that were given back come first."""
        if self.given_back:
            numbers = sorted(self.given_back)[:count]
            return {number: self.given_back.pop(number) for number in numbers}
        batch = dict(islice(self.boards, count))
        self.handed_out += len(batch)
        self.has_new_boards = len(batch) == count
        return batch

    def batch_size(self) -> int:
        """How many boards the player gets through in about BATCH_SECONDS."""
        if not self.seconds_scored:
            return FIRST_BATCH
        games_a_second = self.games_scored / self.seconds_scored
        return 1 + int(games_a_second * BATCH_SECONDS)

    def finish(self, batch: Batch, results: list[Played]) -> None:
        """Take the results of a batch, or of its first boards."""
        unplayed = dict(batch)
        for number, played in zip(batch, results, strict=False):
            self.finished[number] = (unplayed.pop(number), played)
        self.given_back |= unplayed

    def score(self, on_first_fault: FaultListener) -> None:
        """Score the finished games that no unfinished one comes before."""
        while self.games_scored in self.finished:
            board, played = self.finished.pop(self.games_scored)
            played = self.forfeit or played
            if played.fault and not self.has_had_a_fault:
                self.has_had_a_fault = True
                on_first_fault(self.player, board, played.fault)
            self.count_fault(played.fault)
            self.scored.append((board, played))
            self.games_scored += 1
            self.seconds_scored += played.cpu_seconds

    def count_fault(self, fault: Fault | None) -> None:
        """Have the player forfeit the rest, if its games would all go the same way."""
        if isinstance(fault, TimeoutFault):
            self.timeouts += 1
            self.timeouts_in_a_row += 1
        else:
            self.timeouts_in_a_row = 0
        is_a_run = self.timeouts_in_a_row >= TIMEOUTS_IN_A_ROW
        keeps_timing_out = is_a_run or self.timeouts >= TIMEOUTS_IN_ALL
        if keeps_timing_out or isinstance(fault, LoadFault):
            self.forfeit = Played(
                Loss(FAULT),
                cleared=0.0,
                cpu_seconds=0.0,
                fault=fault,
                is_forfeit=keeps_timing_out,
            )


class Contest:
    """Some players and the boards that they all play. Call `play` to run it.

    Even if that is interrupted, every player's report covers the same boards.
    """

    def __init__(
        self,
        players: list[Player],
        boards: Iterable[Board],
        on_first_fault: FaultListener,
    ) -> None:
        copies_of_boards = tee(boards, len(players))
        self.entrants = [
            Entrant(player, copy)
            for player, copy in zip(players, copies_of_boards, strict=True)
        ]
        self.reports = [entrant.report for entrant in self.entrants]
        self.on_first_fault = on_first_fault
        self.in_play: dict[Future[list[Played]], tuple[Entrant, Batch]] = {}

    @property
    def games(self) -> int:
        """How many boards every player has played."""
        return self.reports[0].games

    def play(
        self,
        submit: Submitter,
        in_flight: int,
        largest_batch: int,
        progress: Callable[[], object] | None = None,
    ) -> None:
        """Play every game, with up to `in_flight` batches out at once."""
        try:
            while self.in_play or self.next_in_line():
                while len(self.in_play) < in_flight:
                    entrant = self.next_in_line()
                    if entrant is None:
                        break
                    self.hand_out(entrant, submit, largest_batch)
                self.collect()
                self.add_to_reports()
                if progress:
                    progress()
        finally:
            self.add_to_reports()

    def next_in_line(self) -> Entrant | None:
        """Whoever has the fewest batches out, and of those, the one furthest behind."""
        at_work = [entrant for entrant, _ in self.in_play.values()]
        waiting = filter(self.may_go_on, self.entrants)

        def place_in_line(entrant: Entrant) -> tuple[int, int]:
            batches_out = at_work.count(entrant)
            return batches_out, entrant.handed_out

        return min(waiting, key=place_in_line, default=None)

    def may_go_on(self, entrant: Entrant) -> bool:
        """Whether an entrant has boards to play, and is not too far ahead."""
        is_near = entrant.handed_out < self.games + MOST_AHEAD
        return bool(entrant.given_back) or (entrant.has_new_boards and is_near)

    def hand_out(self, entrant: Entrant, submit: Submitter, largest_batch: int) -> None:
        """Start an entrant's next batch. One that has forfeited loses it at once."""
        if entrant.forfeit:
            batch = entrant.take(FORFEITS_AT_ONCE)
            entrant.finish(batch, [entrant.forfeit] * len(batch))
            entrant.score(self.on_first_fault)
            return
        size = min(entrant.batch_size(), largest_batch)
        batch = entrant.take(size)
        if batch:
            future = submit(entrant.player, list(batch.values()))
            self.in_play[future] = (entrant, batch)

    def collect(self) -> None:
        """Wait a little for results, and score those that come."""
        done, _ = wait(self.in_play, WAIT_SECONDS, FIRST_COMPLETED)
        for future in [future for future in self.in_play if future in done]:
            entrant, batch = self.in_play.pop(future)
            entrant.finish(batch, future.result())
            entrant.score(self.on_first_fault)

    def add_to_reports(self) -> None:
        """Add to the reports each board that every player has now played."""
        with signals.held_back():
            while all(entrant.scored for entrant in self.entrants):
                for entrant in self.entrants:
                    entrant.report.add(*entrant.scored.popleft())
