"""Which of the files beside a bot its code names: by an import, or by a path in quotation marks."""

import re
import sys
from collections.abc import Callable, Collection, Iterable
from enum import IntEnum
from pathlib import PurePath

# These search the text, since a file with a notebook's commands in it cannot be parsed.
_IMPORT = re.compile(r"(?m)(?:^|[:;])[ \t]*(?:from +\.*([\w.]+) +import\b|import +([\w., ]+))")
_IMPORT_CALL = re.compile(r"""(?:import_module|__import__)\(\s*["']([\w.]+)""")
_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')|#.*""")
_KEY = re.compile(r"""\w\[["']\w+["']\]|[{,]\s*["']\w+["']\s*:""")
"""A dictionary's key, such as `obs["board"]`, names no file."""
_ADDED_ENDING = re.compile(r"\.(db|dat|dir|bak)$")
"""`shelve.open("table")` adds these to the name that it is given."""
_AROUND_A_NAME = r"""["'/\\]"""


class Mention(IntEnum):
    """How some code names a file or a folder. A higher one is a surer sign that it uses it."""

    NONE = 0
    AS_A_PATH = 1
    AS_A_MODULE = 2


def imported_by(source: str) -> set[str]:
    """Return the modules that some code imports, other than Python's own."""
    lists = [*map("".join, _IMPORT.findall(source)), *_IMPORT_CALL.findall(source)]
    imports = (part.split()[0] for text in lists for part in text.split(",") if part.strip())
    return {name.partition(".")[0] for name in imports} - sys.stdlib_module_names


def mentions_in(source: str, names: Iterable[str]) -> dict[str, Mention]:
    """Return those of some files' and folders' names that the code mentions.

    Letter case is ignored, as it is on Windows.

    >>> mentions_in("import helper; open('data/book.txt')", ["helper.py", "data", "open.py"])
    {'helper.py': <Mention.AS_A_MODULE: 2>, 'data': <Mention.AS_A_PATH: 1>}
    """
    code = _KEY.sub("", _STRING_OR_COMMENT.sub(r"\1", source))
    modules, code = {name.lower() for name in imported_by(code)}, code.lower()
    found = {}
    for name in names:
        lowered = name.lower()
        if lowered.removesuffix(".py") in modules:
            found[name] = Mention.AS_A_MODULE
        elif _has_path(code, lowered) or _has_path(code, _ADDED_ENDING.sub("", lowered)):
            found[name] = Mention.AS_A_PATH
    return found


def _has_path(code: str, name: str) -> bool:
    """Return whether a name is a whole string in some code, or one step of a path in a string."""
    return name in code and bool(re.search(_AROUND_A_NAME + re.escape(name) + _AROUND_A_NAME, code))


def named_by(
    start: Iterable[str], names: Collection[str], code_in: Callable[[str], Iterable[str]]
) -> dict[str, Mention]:
    """Return the names that the files in `start` mention, directly or through one another.

    `code_in` gives the text of a Python file, or of each one in a folder.
    """
    found: dict[str, Mention] = {}
    unread = list(start)
    seen = set(unread)
    while unread:
        for source in code_in(unread.pop()):
            for name, mention in mentions_in(source, names).items():
                found[name] = max(mention, found.get(name, Mention.NONE))
                if name not in seen:
                    seen.add(name)
                    unread.append(name)
    return found


def could_make_up(source: str, name: str) -> bool:
    """Return whether code builds names with this file's ending, as `f"{n}.npy"` does."""
    ending = re.escape(PurePath(name).suffix)
    return bool(ending and re.search(rf"""([}}*"']|%[ds]){ending}["']""", source))
