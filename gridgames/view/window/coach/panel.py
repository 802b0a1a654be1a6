"""The coach's place in the side panel."""

import tkinter as tk
from functools import partial

from gridgames.controller.coach import advice, flagged
from gridgames.controller.coach.state import Review
from gridgames.controller.coach.trying import TryingAgain
from gridgames.controller.commands import COMMANDS
from gridgames.engine.coach.deciding import Moment
from gridgames.view.window.board.move_list import MoveNote
from gridgames.view.window.board.pane import Offer
from gridgames.view.window.coach.cards import AnalysisCard, Story, StoryCard
from gridgames.view.window.coach.graph import Graph
from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.kit.text import Paragraph
from gridgames.view.window.screen import ScreenHost

GAP = 6
LINES_BEFORE_EXTRAS = 4
"""The story keeps at least so many lines before the analysis or the graph get any room."""


class CoachPanel(Frame):
    """Stands between the players and the moves while there is a hint, an analysis or a review."""

    def __init__(self, parent: tk.Misc, host: ScreenHost) -> None:
        """Lay out the empty cards."""
        theme = host.theme
        super().__init__(parent, theme)
        self._host, self._controller, self._room = host, host.controller, 0
        self._has_story = False
        self._cards = Frame(self, theme)
        self._cards.place(relwidth=1)
        self._cards.columnconfigure(0, weight=1)
        self.card = StoryCard(self._cards, theme, self._turn, self._close_review)
        self.analysis = AnalysisCard(self._cards, theme)
        self.graph = Graph(self._cards, theme, host.controller.playing.look_at)
        self.summary = Paragraph(self._cards, theme, font="small", colour=theme.palette.muted)
        for widget in (self._cards, self.card.page):
            widget.bind("<Configure>", lambda _: self._fit())

    def show(self, room: int) -> None:
        """Show what the coach has, asking for no more than `room` pixels of height."""
        coach, match = self._controller.coach, self._controller.match
        review, story, self._room = coach.review, self._story(), room
        if story:
            self.card.show(story, len(review.moments) if review else None)
        if coach.shows_analysis:
            otherwise = "The game is over." if match.game.position.over else "Thinking..."
            self.analysis.show(coach.analysis, match.setup, otherwise, brief=bool(story))
        if review:
            self.graph.show(review, match.setup.symbols, self._controller.playing.move_in_view)
            self.summary.show(advice.summary(review))
        self._has_story = story is not None
        self._fit()

    def _fit(self) -> None:
        """Share out the room. The story comes first, and a part that does not fit is left out."""
        coach, px = self._controller.coach, self._host.theme.px
        extras: list[tuple[tk.Widget, int]] = []
        if coach.shows_analysis:
            extras.append((self.analysis, self.analysis.height))
        if coach.review:
            extras += [(part, part.winfo_reqheight()) for part in (self.summary, self.graph)]
        parts: list[tk.Widget] = [self.card] if self._has_story else []
        kept = self.card.height_with(LINES_BEFORE_EXTRAS) if self._has_story else 0
        taken = 0
        for part, height in extras:
            height += px(GAP) if parts else 0
            if not parts or kept + taken + height <= self._room:
                parts.append(part)
                taken += height
        for row, part in enumerate((self.card, self.analysis, self.graph, self.summary)):
            if part in parts:
                part.grid(row=row, sticky="ew", pady=(0 if part is parts[0] else px(GAP), 0))
            else:
                part.grid_remove()
        # The story's buttons matter more than the list of moves, so it may take more than the room.
        story = self.card.fit(self._room - taken) if self._has_story else 0
        self.configure(height=max(1, story + min(taken, self._room)))

    def _story(self) -> Story | None:
        """Return what there is to tell: a hint if one was asked for, and otherwise the review."""
        controller, coach = self._controller, self._controller.coach
        if coach.hinting:
            return Story("Hint", advice.LOOKING)
        if hint := coach.hint or coach.hint_on_show:
            heading, text = advice.hint_in_parts(hint, controller.activity.setup)
            return Story(
                "Hint", heading, text, [self._offer("Show me", "show")] if coach.hint else []
            )
        if not coach.review:
            return None
        if moment := flagged.moment_in_view(coach.review, controller.activity):
            return self._story_of(moment, coach.review)
        return Story("Review", advice.NOTHING_FLAGGED if coach.review.done else advice.LOOKING_BACK)

    def _story_of(self, moment: Moment, review: Review) -> Story:
        """Tell of a flagged move, unless that would give an exercise away."""
        activity, number = self._controller.activity, str(moment.number)
        show = self._offer("Show me", "show", number)
        again = self._offer("Try again", "try", number)
        if isinstance(activity, TryingAgain) and not activity.progress.solved:
            offers = [self._offer("Show me", "show"), again._replace(text="Start over")]
            return Story("Try again", f"Move {number}", advice.HIDDEN, offers)
        text = advice.explanation(moment, activity.setup)
        offers = [show, again]
        if moment.point:
            offers.append(self._offer("The lesson", "learn", moment.point.idea))
        return Story(advice.kind(moment, review), advice.heading(moment), text, offers)

    def _offer(self, text: str, word: str, argument: str = "") -> Offer:
        """Return a button for a command."""
        run = partial(self._host.run, COMMANDS[word], argument)
        return Offer(text, run, "primary" if word == "show" else "outline")

    def _turn(self, step: int) -> None:
        """Go to another flagged move."""
        with self._host.user_action():
            self._controller.coach.show_next_flagged(step)

    def _close_review(self) -> None:
        """Close the review."""
        with self._host.user_action():
            self._controller.coach.close_review()

    def notes(self) -> dict[int, MoveNote]:
        """Return what to write beside the moves, by their numbers."""
        review, activity = self._controller.coach.review, self._controller.activity
        notes = {}
        for moment in review.moments if review else []:
            found = review.judgements.get(moment.number) if review else None
            mark = advice.MARKS.get(found.verdict, "") if found else ""
            is_hidden = isinstance(activity, TryingAgain) and not activity.progress.solved
            notes[moment.number] = MoveNote(mark, "" if is_hidden else advice.note(moment))
        return notes
