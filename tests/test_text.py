import pytest
from check_text import problems_in


def in_function(line):
    return problems_in(f'def show(n, name):\n    """Say it all."""\n    {line}\n')


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('say("It is full.")', "not marked"),
        ('say(f"{n} moves")', "not marked"),
        ('buttons["Stop"].invoke()', "not marked"),
        ('say(_("{name} {deed}.", name=name, deed="has won"))', "not marked"),
        ('say(_("Saved") + name)', "glued"),
        ('say(_("Saved as "))', "part of a sentence"),
        ('say(_("Draw").lower())', "reshaped"),
        ('say(_(f"{name} wins."))', "one plain string"),
        ('say(_("{} wins."))', "plain name"),
        ('say(_("{name} wins.", who=name))', "['name', 'who']"),
        ('say(ngettext("{count} move", "{n} moves", n))', "['n']"),
    ],
)
def test_each_kind_of_problem_is_found(line, problem):
    [(number, description)] = in_function(line)
    assert (number, problem in description) == (3, True)


@pytest.mark.parametrize(
    "line",
    [
        'say(_("{name} wins.", name=name), _(TITLE), pgettext("result", "Draw"))',
        'say(ngettext("One move by {name}", "{count:,} moves by {name}", n, name=name))',
        'say(f"{n}: {name}", "pack", re.compile(r"line of \\d"), bootstyle="primary outline")',
        'write("full board")  # data',
    ],
)
def test_whole_marked_text_and_data_pass(line):
    assert in_function(line) == []


def test_a_constant_is_marked_but_not_translated():
    assert problems_in('TITLE = N_("My games")') == []
    assert "on import" in problems_in('TITLE = _("My games")')[0][1]
