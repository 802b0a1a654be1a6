# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The transposition table: what is known of positions that were searched before."""

from gridgames.engine.search.arrays import zeros

SLOTS = 1 << 19  # Of 20 bytes each.
MISSING = -1
ERAS = 30_000


class TranspositionTable:
    """A fixed number of slots in pairs: one keeps the deeper search, the other the newer."""

    def __init__(self) -> None:
        """Start empty."""
        self.keys = zeros(SLOTS, "Q")
        self.scores = zeros(SLOTS)
        self.moves = zeros(SLOTS, "h")
        self.depths = zeros(SLOTS, "h")
        self.kinds = zeros(SLOTS, "h")
        self.eras = zeros(SLOTS, "h")
        self.era = 1

    def clear(self) -> None:
        """Forget everything. Entries from an earlier era count as empty, so this is quick."""
        self.era += 1
        if self.era == ERAS:
            self.eras = zeros(SLOTS, "h")
            self.era = 1

    def find(self, key: int) -> int:
        """Return the slot that holds a position, or MISSING."""
        slot = self._pair(key)
        if self.keys[slot] == key and self.eras[slot] == self.era:
            return slot
        if self.keys[slot + 1] == key and self.eras[slot + 1] == self.era:
            return slot + 1
        return MISSING

    def store(self, key: int, depth: int, kind: int, score: int, move: int) -> None:
        """Remember a search of a position. What `kind` means is up to the caller."""
        slot = self.find(key)
        if slot == MISSING:
            slot = self._pair(key)
            if self.eras[slot] == self.era and self.depths[slot] > depth:
                slot += 1
        self.keys[slot] = key
        self.depths[slot] = depth
        self.kinds[slot] = kind
        self.scores[slot] = score
        self.moves[slot] = move
        self.eras[slot] = self.era

    def _pair(self, key: int) -> int:
        """Return the first of the two slots where a position may be."""
        return key & (SLOTS - 2)
