# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""How much a search may still do: a number of positions, and the clock."""

from gridgames.engine.clock import Clock

UNLIMITED = 1 << 60


class Budget:
    """Counts the positions visited. Once it has `run_out`, a search's answers mean nothing."""

    def __init__(self, period: int) -> None:
        """Look at the clock once in `period` positions."""
        self.period = period
        self.visited = 0
        self.allow(Clock(0), 0)

    def allow(self, clock: Clock, positions: int = UNLIMITED) -> None:
        """Allow so many more positions, while the clock lasts."""
        self.clock = clock
        self.limit = self.visited + positions
        self.next_look = self.visited
        self.run_out = False

    def spend(self) -> bool:
        """Count a position, and return whether the search must stop."""
        self.visited += 1
        if self.visited > self.next_look and not self.run_out:
            self.next_look = min(self.visited + self.period, self.limit)
            self.run_out = self.visited > self.limit or self.clock.expired()
        return self.run_out
