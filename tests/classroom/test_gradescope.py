"""Gradescope's list of students, as Ruby writes it."""

import pytest

from gridgames.classroom.submissions import gradescope
from gridgames.classroom.submissions.reading import read_roster
from gridgames.model import InputError
from tests.classroom.downloads import RANDOM, as_folder, as_zip

LISTING = """\
---
submission_1:
  :submitters:
  - &1
    :name: "Jos\\xE9 Pe\\u00F1a"
    :sid: 0123
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: &2 2026-03-01 09:00:00.000000000 Z
    time: *2
  :results:
    output: |
      submission_9:
        :submitters:
        - :name: Nobody
submission_2:
  :submitters:
  - :name: 'Pat O''Brien'
    :sid: 1e5
  - *1
submission_3:
  :submitters:
  - !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    name: !binary |-
      Wm/DqyBFbG0=
    sid: ~
submission_4:
  :submitters:
  - :name: No
    :sid: !!python/object/apply:os.getpid []
"""


def export(listing):
    return {"submission_metadata.yml": listing} | {f"submission_{n}/a.py": RANDOM for n in "1234"}


@pytest.mark.parametrize("form", ["zip", "wildcard", "windows"])
def test_names_and_ids_are_read_as_ruby_wrote_them(tmp_path, form):
    files = export("\ufeff" + LISTING.replace("\n", "\r\n") if form == "windows" else LISTING)
    source = as_folder(tmp_path, files) / "*" if form == "wildcard" else as_zip(tmp_path, files)
    roster = read_roster([str(source)], tmp_path / "scratch")
    assert [(entry.name, entry.id, entry.file) for entry in roster.entries] == [
        ("José Peña", "0123", "a.py"),
        ("No", "", "a.py"),
        ("Pat O'Brien and José Peña", "1e5 0123", "a.py"),
        ("Zoë Elm", "", "a.py"),
    ]


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("listing", "cause"),
    [
        (LISTING[: LISTING.index("Brien")], "is damaged at line 17"),
        ("", "is damaged"),
        (b"\xff\x00\x01", "is damaged"),
        ("submission_1: {submitters: [{name: !binary a}]}", "is damaged"),
        (BOMB, "is damaged"),
        ("[" * 99 + "]" * 99, "holds more than"),
        (f"submission_1: {{submitters: [&a {{name: a}}, {'*a,' * 99}]}}", "holds more than"),
        (f"submission_1: {{results: [{'0,' * 2000}]}}", "holds more than"),
        ("#" * 20_000, "is larger than the limit"),
    ],
    ids=["cut", "empty", "bytes", "binary", "bomb", "deep", "crowd", "long", "huge"],
)
def test_a_bad_list_is_refused_with_its_cause(tmp_path, monkeypatch, listing, cause):
    monkeypatch.setattr(gradescope, "MOST_EVENTS", 1000)
    monkeypatch.setattr(gradescope, "LARGEST_LIST", 10_000)
    with pytest.raises(InputError, match=f"submission_metadata.yml {cause}"):
        read_roster([str(as_zip(tmp_path, export(listing)))], tmp_path / "scratch")
