"""The limits of time and memory on a search, and its reports of progress."""

from collections.abc import Callable
from time import monotonic

from msgspec import Struct

from rivercross.errors import GaveUp
from rivercross.puzzle import Amount

TIMEOUT = 60.0


class Progress(Struct, frozen=True):
    seconds: float
    positions: int
    bound: Amount
    """No plan takes fewer crossings, or less time, than this."""


class Budget:
    """Shared by all the searches of one call, so that the timeout holds for them together."""

    def __init__(self, timeout: float | None = TIMEOUT, progress: Callable[[Progress], None] | None = None):
        self.timeout, self.progress = timeout, progress
        self.started = monotonic()

    def tick(self) -> None:
        """Called from every loop that can run long. Raises GaveUp at a limit."""
        if self.timeout is not None and monotonic() - self.started > self.timeout:
            raise GaveUp("errors.out_of_time", seconds=self.timeout)
