"""Several players on the same boards, in as many processes as there are cores.

Games finish in any order, but each player's are scored in the order of the boards. So
the results are the same for any number of processes.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, tee
from multiprocessing.connection import wait

from sweeper.bench import BATCH, Report
from sweeper.bench.boards import Board
from sweeper.bench.faults import Fault, LoadFault, TimeoutFault
from sweeper.bench.players import Player
from sweeper.bench.worker import LOOK_SECONDS, Played, Worker
from sweeper.terminal import signals

# A player "keeps timing out" when it reaches either of these.
TIMEOUTS_IN_A_ROW = 3
TIMEOUTS_IN_ALL = 10

NEW_WORKER_SECONDS = 2  # of play for a new process, beside which its start costs little
LARGEST_BATCH = 500
MOST_AHEAD = 10_000  # boards that one player may be ahead of the slowest

FaultListener = Callable[[Player, Board, Fault], object]


class Entrant:
    """One player's games."""

    def __init__(self, player: Player, boards: Iterator[Board]) -> None:
        self.player = player
        self.boards = enumerate(boards)
        self.handed_out = 0
        self.has_boards_left = True
        self.finished: dict[int, tuple[Board, Played]] = {}  # by number, out of order
        self.scored: deque[Played] = deque()  # in order; the others may be behind
        self.games_scored = 0
        self.seconds_scored = 0.0
        self.timeouts = 0
        self.timeouts_in_a_row = 0
        self.is_out = False  # It loses every game that is left.
        self.first_fault: Fault | None = None
        self.first_loss: Board | None = None
        self.report = Report()  # of the boards that all have played
        self.faults = 0  # in those

    def take(self, count: int) -> dict[int, Board]:
        """Its next boards, by their numbers."""
        batch = dict(islice(self.boards, count))
        self.handed_out += len(batch)
        self.has_boards_left = len(batch) == count
        return batch

    def batch_for_new_worker(self) -> int:
        """How many boards make a new process worth starting, at this player's pace."""
        if not self.seconds_scored:
            return BATCH
        games_a_second = self.games_scored / self.seconds_scored
        return min(1 + int(games_a_second * NEW_WORKER_SECONDS), LARGEST_BATCH)

    def score(self, on_first_fault: FaultListener) -> None:
        """Score the finished games that no unfinished one comes before."""
        while self.games_scored in self.finished:
            board, played = self.finished.pop(self.games_scored)
            if self.is_out:
                played = Played(False, 0, self.first_fault)
            if not played.won and self.first_loss is None:
                self.first_loss = board
            if played.fault and self.first_fault is None:
                self.first_fault = played.fault
                on_first_fault(self.player, board, played.fault)
            self.judge(played.fault)
            self.scored.append(played)
            self.games_scored += 1
            self.seconds_scored += played.cpu_seconds

    def judge(self, fault: Fault | None) -> None:
        """Put the player out if its games would all go the same way."""
        timed_out = isinstance(fault, TimeoutFault)
        self.timeouts += timed_out
        self.timeouts_in_a_row = self.timeouts_in_a_row + 1 if timed_out else 0
        self.is_out |= (
            isinstance(fault, LoadFault)
            or self.timeouts_in_a_row == TIMEOUTS_IN_A_ROW
            or self.timeouts == TIMEOUTS_IN_ALL
        )

    def forfeit(self, batch: dict[int, Board]) -> None:
        for number, board in batch.items():
            self.finished[number] = (board, Played(False, 0))

    def report_one(self) -> None:
        played = self.scored.popleft()
        self.report.add("1" if played.won else "0", played.cpu_seconds)
        self.faults += played.fault is not None


class Contest:
    """Call `play`. Even if that is interrupted, the entrants' reports are in step."""

    def __init__(
        self,
        players: list[Player],
        boards: Iterable[Board],
        timeout: float,
        on_first_fault: FaultListener,
    ) -> None:
        self.entrants = list(map(Entrant, players, tee(boards, len(players))))
        self.timeout = timeout
        self.on_first_fault = on_first_fault
        self.workers: dict[Worker, Entrant] = {}

    @property
    def games(self) -> int:
        """How many boards every player has played."""
        return self.entrants[0].report.games

    def play(self, processes: int, progress: Callable[[], object]) -> None:
        looked_at = time.monotonic()
        try:
            while self.hand_out(processes):
                self.collect()
                if (passed := time.monotonic() - looked_at) > LOOK_SECONDS:
                    # A longer gap means Ctrl-Z or a sleeping laptop: no bot's fault.
                    self.stop_the_late(min(passed, 4 * LOOK_SECONDS))
                    self.report()
                    progress()
                    looked_at = time.monotonic()
        finally:
            for worker in self.workers:
                worker.kill()
            self.report()

    def hand_out(self, processes: int) -> bool:
        """Give work to every process that there can be. False when all is done."""
        for entrant in self.entrants:
            if entrant.is_out and self.may_go_on(entrant):
                entrant.forfeit(entrant.take(LARGEST_BATCH))
                entrant.score(self.on_first_fault)
        while len(self.busy()) < processes and (chosen := self.next_in_line()):
            self.set_to_work(chosen)
        return bool(self.busy()) or any(each.has_boards_left for each in self.entrants)

    def busy(self) -> list[Worker]:
        return [worker for worker in self.workers if worker.unanswered]

    def may_go_on(self, entrant: Entrant) -> bool:
        return entrant.has_boards_left and entrant.handed_out < self.games + MOST_AHEAD

    def next_in_line(self) -> Entrant | None:
        """Whoever has the fewest processes, and of those, the one furthest behind."""
        at_work = [self.workers[worker] for worker in self.busy()]
        waiting = [e for e in self.entrants if self.may_go_on(e) and not e.is_out]
        return min(
            waiting, key=lambda e: (at_work.count(e), e.handed_out), default=None
        )

    def set_to_work(self, entrant: Entrant) -> None:
        """Use the entrant's idle process, or else start one in place of another's."""
        idle = [worker for worker in self.workers if not worker.unanswered]
        for worker in idle:
            if self.workers[worker] is entrant:
                worker.give(entrant.take(BATCH))
                return
        if batch := entrant.take(entrant.batch_for_new_worker()):
            if idle:
                self.dismiss(idle[0])
            self.start(entrant, batch)

    def start(self, entrant: Entrant, batch: dict[int, Board]) -> None:
        quiet = len(self.entrants) > 1  # Thirty bots' prints would bury the faults.
        with signals.held_back():  # No process may exist that `play` cannot kill.
            self.workers[Worker(entrant.player, batch, quiet)] = entrant

    def dismiss(self, worker: Worker) -> None:
        """Kill a process. Any boards that it leaves go to a new one."""
        worker.kill()
        entrant = self.workers.pop(worker)
        if entrant.is_out:
            entrant.forfeit(worker.unanswered)
            entrant.score(self.on_first_fault)
        elif worker.unanswered:
            self.start(entrant, worker.unanswered)

    def collect(self) -> None:
        """Wait a little for answers, and score those that come."""
        if busy := self.busy():
            ready = wait([worker.pipe for worker in busy], LOOK_SECONDS)
            for worker in busy:
                if worker.pipe in ready:
                    self.finish_game(worker, worker.answer())

    def stop_the_late(self, seconds_passed: float) -> None:
        for worker in self.busy():
            if worker.is_late(seconds_passed, self.timeout):
                self.finish_game(worker, worker.time_out(self.timeout))

    def finish_game(self, worker: Worker, played: Played) -> None:
        entrant = self.workers[worker]
        number = next(iter(worker.unanswered))
        entrant.finished[number] = (worker.unanswered.pop(number), played)
        entrant.score(self.on_first_fault)
        if worker.is_killed or entrant.is_out:
            self.dismiss(worker)

    def report(self) -> None:
        """Add to the reports each board that every player has now played."""
        with signals.held_back():
            while all(entrant.scored for entrant in self.entrants):
                for entrant in self.entrants:
                    entrant.report_one()
