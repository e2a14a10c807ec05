"""The patterns that repeat another: `?`, `*`, `+` and counts."""

from robokit.language.matching.board import Board, positions
from robokit.language.matching.patterns import BACKWARD, FORWARD, Lookup, Pattern, Trail
from robokit.language.names import ANY
from robokit.problem import mistake

COUNT_MARKS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_MOST_REPEATS = 200


class Repeat(Pattern):
    """From `least` to `most` of the body, greedily; `most` is None for no limit."""

    def __init__(self, body: Pattern, least: int, most: int | None) -> None:
        super().__init__(body)
        self.body, self.least, self.most = body, least, most
        self.needs = body.needs if least else ()
        self._star = Repeat(body, 0, None) if least or most not in (1, None) else None

    def move(self, board: Board, here: int, way: bool) -> int:
        if not self.least and way is BACKWARD and here == board.everywhere:
            return here
        if self.most == 1 and not self.least:
            return here | self.body.move(board, here, way)
        rounds = 0
        while rounds < self.least and here:
            here = self.body.move(board, here, way)
            rounds += 1
        fresh = here
        while fresh and rounds != self.most:
            fresh = self.body.move(board, fresh, way) & ~here
            here |= fresh
            rounds += 1
        if rounds > 3:
            board.budget.spend(rounds)
        return here

    def on_the_way_to(self, board: Board, goals: int) -> int:
        """Where a round may end, if further rounds are to reach one of `goals`."""
        return goals if self.most == 1 else (self._star or self).move(board, goals, BACKWARD)

    def walk(self, board: Board, start: int, goals: int, trail: Trail) -> int:
        if not self.least and (
            goals >> start == 1 or not self.body.move(board, 1 << start, FORWARD)
        ):
            return start
        # Listed from the last round to the first: where each round may end.
        if self.most is None:
            rounds, goals_ahead = self.least + 1, [self.on_the_way_to(board, goals)]
        else:
            rounds, goals_ahead = self.most, [goals]
        for done in range(rounds - 1, 0, -1):
            may_stop = goals if done >= self.least else 0
            goals_ahead.append(self.body.move(board, goals_ahead[-1], BACKWARD) | may_stop)
        done = 0
        while done != self.most:
            onward = goals_ahead.pop() if len(goals_ahead) > 1 else goals_ahead[0]
            if done >= self.least:
                onward &= self.body.move(board, 1 << start, FORWARD) & ~(1 << start)
                if not onward:
                    break
            start = self.body.walk(board, start, onward, trail)
            done += 1
        board.budget.spend(rounds + done)
        return start


class AnyTokens(Repeat):
    """`<any>{0,3}` and the like, where each round is a plain shift."""

    body: Lookup

    def move(self, board: Board, here: int, way: bool) -> int:
        here = here << self.least if way else here >> self.least
        if self.most is None:
            here = -(here & -here) if way else (1 << here.bit_length()) - 1
        else:
            for _ in range(self.most - self.least):
                here |= here << 1 if way else here >> 1
        return here & board.everywhere

    def walk(self, board: Board, start: int, goals: int, trail: Trail) -> int:
        end = Pattern.walk(self, board, start, goals, trail)
        if self.body.label in trail.wanted:
            trail.steps += ((self.body, at, at + 1) for at in range(start, end))
        return end


class Remembered(Pattern):
    """Its body, worked out once for each position, so that loops in loops stay polynomial."""

    def __init__(self, body: Pattern) -> None:
        super().__init__(body)
        self.body, self.needs = body, body.needs

    def move(self, board: Board, here: int, way: bool) -> int:
        board.budget.spend(here.bit_count())
        reached = 0
        for origin in positions(here):
            if (known := board.memo.get((self, origin, way))) is None:
                known = board.memo[self, origin, way] = self.body.move(board, 1 << origin, way)
            reached |= known
        return reached

    def walk(self, board: Board, start: int, goals: int, trail: Trail) -> int:
        return self.body.walk(board, start, goals, trail)


def repeat(body: Pattern, least: int, most: int | None, written: str = "") -> Repeat:
    """A repeat that is safe to nest. Raises RobokitError, with no place, for unfit counts."""
    if most is not None and most < least:
        raise mistake(f"{written} counts down.", "Put the smaller number first.")
    if max(least, most or 0) > _MOST_REPEATS:
        raise mistake(f"a count may be at most {_MOST_REPEATS}.", 'Use "*" for no limit.')
    if isinstance(body, Lookup) and body.name == ANY:
        return AnyTokens(body, least, most)
    if most != 1 and any(_loops_in(loop.inside) for loop in _loops_in((body, *body.inside))):
        body = Remembered(body)
    return Repeat(body, least, most)


def _loops_in(parts: tuple[Pattern, ...]) -> list[Pattern]:
    return [part for part in parts if isinstance(part, Repeat) and part.most != 1]
