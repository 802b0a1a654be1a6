"""One row of the benchmark's results."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """A measurement, and the target that it is held to if it has one."""

    name: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        """Return the figure as a row of a Markdown table."""
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.name} | {self.measured} | {self.target} | {verdict} |"
