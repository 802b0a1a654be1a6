"""The instructor's `gridgames.toml`: the default game, what is turned off, and where data goes."""

import os
import re
import sys
from enum import Enum, auto
from pathlib import Path

import msgspec

from gridgames.model import Rules, RulesError
from gridgames.storage.files import StorageError, read_text
from gridgames.storage.saves import in_plain_words

FILE_NAME = "gridgames.toml"
SAMPLE = Path(__file__).with_name("gridgames.sample.toml")
_VARIABLE = re.compile(r"%(\w+)%|\$\{(\w+)\}|\$(\w+)")


class Feature(Enum):
    """What the instructor can turn off."""

    UNDO = auto()
    HINTS = auto()
    COMPUTER = auto()


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The keys of the file, with the values that they have when left out."""

    game: str | None = None
    rows: int | None = None
    columns: int | None = None
    line: int | None = None
    players: int | None = None
    undo: bool = True
    hints: bool = True
    computer: bool = True
    remember: bool = True
    home: str | None = None

    def allows(self, feature: Feature) -> bool:
        """Return whether a feature is left on."""
        on = {Feature.UNDO: self.undo, Feature.HINTS: self.hints, Feature.COMPUTER: self.computer}
        return on[feature]

    @property
    def _sizes(self) -> dict[str, int]:
        """The numbers that the file sets."""
        sizes = {key: getattr(self, key) for key in ("rows", "columns", "line", "players")}
        return {key: value for key, value in sizes.items() if value is not None}

    @property
    def sets_rules(self) -> bool:
        """Whether the file says anything about the default game."""
        return self.game is not None or bool(self._sizes)

    def rules(self, game: str | None = None, **changes: int) -> Rules:
        """Return a game's rules in this lab, or the default game's, with the changes given."""
        default = "connect4" if self.game is None else self.game.lower()
        if game in (None, default):
            return Rules.of(default, **self._sizes | changes)
        return Rules.of(game, **changes)

    def user_folder(self) -> Path | None:
        """Return the folder for this user's games and settings, unless nothing is remembered."""
        return self.usual_folder() if self.remember else None

    def usual_folder(self) -> Path:
        """Return where they are kept when they are."""
        if chosen := os.environ.get("GRIDGAMES_HOME") or self.home:
            return Path(chosen).absolute()
        import platformdirs

        return platformdirs.user_data_path("gridgames", appauthor=False)


def find_config() -> Path | None:
    """Return the file that lies beside the exe, beside the launcher or in the clone, if any."""
    if getattr(sys, "frozen", False):
        folders = [Path(sys.executable).parent]
    else:
        launcher = Path(sys.argv[0]).absolute()
        # pipx and uv put a link to the launcher on the path, and either may be meant.
        launchers = [launcher, launcher.resolve()] if launcher.stem == "gridgames" else []
        folders = [*(path.parent for path in launchers), Path(__file__).parents[2]]
    return next((f / FILE_NAME for f in folders if (f / FILE_NAME).exists()), None)


def load_config(path: Path | None) -> Config:
    """Read a file, or raise StorageError with its mistake. With none, everything is as usual."""
    if path is None:
        return Config()
    try:
        config = msgspec.toml.decode(read_text(path), type=Config)
        config.rules()
    except RulesError as error:
        raise StorageError(f"{path} has a mistake at `{error.field}`. {error}") from error
    except msgspec.ValidationError as error:
        keys = ", ".join(Config.__struct_fields__)
        hint = f" The keys are {keys}." if "unknown" in str(error) else ""
        raise StorageError(f"{path} has a mistake. {in_plain_words(error)}.{hint}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        line = _faulty_line(path, error)
        hint = f" {_SINGLE_QUOTES}" if "\\" in line else ""
        raise StorageError(f"{path} has a mistake in `{line}`. {error}.{hint}") from error
    except StorageError as error:
        raise StorageError(f"Could not read {path}. {error}") from error
    if config.home is None:
        return config
    return msgspec.structs.replace(config, home=_expanded(config.home, path))


_SINGLE_QUOTES = r"Put a path with backslashes in single quotes: 'H:\games'."


def _expanded(home: str, file: Path) -> str:
    """Return the folder that `home` names. A relative one starts from the file's folder."""
    mistake = f"{file} has a mistake at `home`."

    def value(variable: re.Match[str]) -> str:
        """Return a variable's value. Without one, every student would share a folder."""
        name = variable[variable.lastindex or 0]
        if not os.environ.get(name):
            raise StorageError(f"{mistake} The environment variable {name} is not set.")
        return os.environ[name]

    if not home.strip():
        raise StorageError(f"{mistake} It is empty.")
    if re.search(r"[\x00-\x1f]", home):  # Between double quotes, the \t of H:\temp is a tab.
        raise StorageError(f"{mistake} {_SINGLE_QUOTES}")
    folder = os.path.expanduser(_VARIABLE.sub(value, home.strip()))  # noqa: PTH111
    return str(file.absolute().parent / folder)


def _faulty_line(path: Path, error: Exception) -> str:
    """Return the line of a syntax error, since TOML's own message gives its number but no key."""
    number = str(error).rpartition("at line ")[2].partition(",")[0]
    lines = read_text(path).strip("\n" if not number.isdecimal() else "").split("\n")
    return lines[int(number) - 1 if number.isdecimal() else -1].strip()
