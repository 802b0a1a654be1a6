"""The coach's place in the side panel."""

import tkinter as tk
from functools import partial

from gridgames.controller import advice
from gridgames.controller.activities import flagged
from gridgames.controller.activities.trying import Trying
from gridgames.controller.coach import Review
from gridgames.controller.commands import COMMANDS
from gridgames.engine.coach.deciding import Moment
from gridgames.view.window.board.pane import Offer
from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.kit.text import Paragraph
from gridgames.view.window.play.coaching import AnalysisCard, Story, StoryCard
from gridgames.view.window.play.graph import Graph
from gridgames.view.window.play.history import MoveNote
from gridgames.view.window.screen import Host

GAP = 6
ROOM_FOR_GRAPH = 250
"""With less height than this, the review's words come first and its graph is left out."""


class CoachPanel(Frame):
    """Stands between the players and the moves while there is a hint, an analysis or a review."""

    def __init__(self, parent: tk.Misc, host: Host) -> None:
        """Lay out the empty cards."""
        look = host.look
        super().__init__(parent, look)
        self._host, self._controller, self._room = host, host.controller, 0
        # The cards take the height that they need, and `_fit` passes that on if there is room.
        self._cards = Frame(self, look)
        self._cards.place(relwidth=1)
        self._cards.columnconfigure(0, weight=1)
        self.card = StoryCard(self._cards, look, self._turn, lambda: host.do(flagged.close_review))
        self.analysis = AnalysisCard(self._cards, look)
        self.graph = Graph(self._cards, look, host.controller.look_at)
        self.summary = Paragraph(self._cards, look, font="Small", colour=look.palette.muted)
        for widget in (self._cards, self.card.page):
            widget.bind("<Configure>", lambda _: self._fit())

    def show(self, room: int) -> None:
        """Show what the coach has, asking for no more than `room` pixels of height."""
        coach, match, look = self._controller.coach, self._controller.match, self._host.look
        review, story, self._room = coach.review, self._story(), room
        if story:
            self.card.show(story, len(review.moments) if review else None)
        if coach.shows_analysis:
            otherwise = "The game is over." if match.game.position.over else "Thinking..."
            self.analysis.show(coach.analysis, match.setup, otherwise, brief=bool(story))
        if review:
            self.graph.show(review, match.setup.symbols, match.game.cursor)
            self.summary.show(advice.summary(review))
        spare = room - (self.analysis.winfo_reqheight() if coach.shows_analysis else 0)
        parts = {
            self.card: story,
            self.analysis: coach.shows_analysis,
            self.graph: review and spare >= look.px(ROOM_FOR_GRAPH),
            self.summary: review,
        }
        gap = 0
        for row, (part, is_wanted) in enumerate(parts.items()):
            if is_wanted:
                part.grid(row=row, sticky="ew", pady=(gap, 0))
                gap = look.px(GAP)
            else:
                part.grid_remove()
        self._fit()

    def _fit(self) -> None:
        """Let the sentences have what room is left, and ask for the height of the cards."""
        height = self._cards.winfo_reqheight()
        self.card.grow(self._room - height)
        # The story's buttons matter more than the list of moves does.
        least = self.card.winfo_reqheight() if self.card.winfo_manager() else 0
        self.configure(height=max(1, least, min(height, self._room)))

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
        if isinstance(activity, Trying) and not activity.progress.solved:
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
        self._host.do(lambda session: flagged.turn(session, step))

    def notes(self) -> dict[int, MoveNote]:
        """Return what to write beside the moves, by their numbers."""
        review, activity = self._controller.coach.review, self._controller.activity
        notes = {}
        for moment in review.moments if review else []:
            found = review.judgements.get(moment.number) if review else None
            mark = advice.MARKS.get(found.verdict, "") if found else ""
            is_hidden = isinstance(activity, Trying) and not activity.progress.solved
            notes[moment.number] = MoveNote(mark, "" if is_hidden else advice.note(moment))
        return notes
