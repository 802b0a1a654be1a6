"""The instructor's `gridgames.toml`: the default game, and what is turned off."""

import sys
from pathlib import Path

import msgspec

from gridgames.model import Rules, RulesError
from gridgames.storage.files import StorageError, read_text
from gridgames.storage.saves import in_plain_words

FILE_NAME = "gridgames.toml"
SAMPLE = Path(__file__).with_name("gridgames.sample.toml")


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


def load_config(named: Path | None) -> Config:
    """Read the file named, or else the one beside the exe if there is one."""
    path = named or _beside_exe()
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
        raise StorageError(f"{path} has a mistake{_place(path, error)}. {error}.") from error
    except StorageError as error:
        raise StorageError(f"Could not read {path}. {error}") from error
    return config


def _beside_exe() -> Path | None:
    """Return the configuration that lies beside a packaged app, if any."""
    path = Path(sys.executable).with_name(FILE_NAME)
    return path if getattr(sys, "frozen", False) and path.exists() else None


def _place(path: Path, error: Exception) -> str:
    """Quote the line of a syntax error, since TOML's own message gives its number but no key."""
    number = str(error).rpartition("at line ")[2].partition(",")[0]
    lines = read_text(path).strip("\n" if not number.isdecimal() else "").split("\n")
    return f" in `{lines[int(number) - 1 if number.isdecimal() else -1].strip()}`"
