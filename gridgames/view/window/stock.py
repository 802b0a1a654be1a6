"""Keeping ttkbootstrap's stock themes and styles out of the start, of which they are a sixth."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ttkbootstrap.style.builders_ttk import StyleBuilderTTK
from ttkbootstrap.themes.builtin import CURATED_THEMES


@contextmanager
def stock_styles_put_off() -> Iterator[list[Callable[[], object]]]:
    """Make a window without them, and yield the jobs that add the styles later.

    Tk's own dialogs need the styles. The thirty themes are never shown, so they are dropped.
    """
    jobs: list[Callable[[], object]] = []
    draw_now = StyleBuilderTTK.update_ttk_theme_settings

    def draw_later(self: StyleBuilderTTK) -> None:
        """Stand in for ttkbootstrap's method."""
        jobs.append(partial(draw_now, self))

    CURATED_THEMES.clear()
    StyleBuilderTTK.update_ttk_theme_settings = draw_later  # type: ignore[method-assign]
    try:
        yield jobs
    finally:
        StyleBuilderTTK.update_ttk_theme_settings = draw_now  # type: ignore[method-assign]
