"""All that commands and activities act on, and the wiring between its parts."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import TypeVar, cast

from gridgames.controller.activity import Activity
from gridgames.controller.coach.coach import Coach
from gridgames.controller.events import ActivityChanged
from gridgames.controller.filenames import FileNames
from gridgames.controller.front_end import FrontEnd
from gridgames.controller.games.keeper import Keeper
from gridgames.controller.playing.recent_games import RecentGames
from gridgames.controller.user_data import UserData
from gridgames.model import Game
from gridgames.model.events import Changed, Event, Played, Publisher
from gridgames.model.match import Match
from gridgames.model.setup import Setup
from gridgames.model.text import plain
from gridgames.play.events import Started, StatusChanged, Told, Working
from gridgames.play.limits import PlayerLimits
from gridgames.play.table import Table
from gridgames.storage.config import Config, Feature

State = TypeVar("State")


class Session:
    """One run of the app: the table, the coach, the kept games and the activity in hand."""

    front_end: FrontEnd
    """Set by `Controller.attach`, since a front end is built around its controller."""
    playing: Activity
    """The activity to which every other returns."""

    def __init__(
        self, config: Config, memory: UserData, chance: Random, limits: PlayerLimits
    ) -> None:
        """Stand ready with an empty board of the default game."""
        self.config, self.memory, self.chance = config, memory, chance
        self.events = Publisher()
        limits = replace(limits, engine=config.allows(Feature.HINTS))
        self.table = Table(Match(Setup.usual(config.rules()), Game(config.rules())), limits, chance)
        self.coach = Coach(self.events, self.match.game)
        self.keeper = Keeper(memory.library)
        self.history = RecentGames()
        self.files = FileNames()
        self._aside: Activity | None = None
        self._states: dict[object, object] = {}
        self.table.events.subscribe(self._follow_table)

    @property
    def match(self) -> Match:
        """The match at the table."""
        return self.table.match

    @property
    def activity(self) -> Activity:
        """The activity in hand."""
        return self._aside or self.playing

    def state_of(self, kind: Callable[["Session"], State]) -> State:
        """Return this run's one `kind(session)`, which is made when it is first needed."""
        if kind not in self._states:
            self._states[kind] = kind(self)
        return cast(State, self._states[kind])

    def _follow_table(self, event: Event) -> None:
        """Pass the table's news on, once the coach and the kept game have caught up with it."""
        if isinstance(event, Played | Started):
            self.coach.close_review()
        if isinstance(event, Changed):
            if self._drop_activity():
                self.events.publish(ActivityChanged())
            self.coach.follow(self.match.game)
        if isinstance(event, Changed | StatusChanged):
            self.keeper.keep(self.match)
        self.events.publish(event)

    def begin(self, activity: Activity) -> None:
        """Take up another activity. The match waits behind it, as it is."""
        self.table.pause()
        self._drop_activity()
        self._aside = activity
        self.activity_changed()

    def return_to_match(self) -> None:
        """End the activity that stands in front of the match, if one does."""
        if self._drop_activity():
            self.activity_changed()
        if self.match.game.at_end:
            self.table.resume()

    def _drop_activity(self) -> bool:
        """Close the activity that stands in front of the match, and return whether one did."""
        aside, self._aside = self._aside, None
        if aside:
            aside.close()
        return aside is not None

    def activity_changed(self) -> None:
        """Tell the front ends that the activity has something new to show, or a job out."""
        # Outside the match, the analysis would give the answer away.
        self.coach.follow(self.activity.game, may_analyse=not self._aside)
        self.events.publish(ActivityChanged())
        if self.activity.busy:
            self.events.publish(Working())

    def tell(self, message: str) -> None:
        """Give the user some news."""
        self.events.publish(Told(plain(message)))

    def close(self) -> None:
        """End every process that was started."""
        self._drop_activity()
        self.table.close()
        self.coach.close()
