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


def ratio(name: str, ours: float, theirs: float, unit: str, most: float) -> Figure:
    """Return a figure that may be at most some multiple of another."""
    digits = 1 if min(ours, theirs) < 100 else 0
    measured = f"{ours:.{digits}f} against {theirs:.{digits}f} {unit}: {ours / theirs:.2f}×"
    return Figure(name, measured, f"at most {most:g}×", ours / theirs <= most)
