import pytest
import ttkbootstrap as ttk

from gridgames.view.art.plates import Plate, draw_plate
from gridgames.view.window.kit.choices import Choices, Option
from gridgames.view.window.kit.fields import Dropdown, TextField, Tick
from gridgames.view.window.kit.rows import RowList
from gridgames.view.window.kit.text import Line
from tests.view.colour import contrast
from tests.view.window.conftest import descendants


def placed(me, widget, width=200, height=100):
    widget.place(x=0, y=0, width=width, height=height)
    me.window.update()
    widget.focus_set()
    return widget


def test_a_long_list_is_worked_by_keys_and_mouse_and_draws_only_what_is_in_sight(user):
    me, picked, opened = user(None), [], []
    rows = RowList(
        me.screen,
        me.window.theme,
        30,
        lambda r: r.text(0, str(r.index)),
        picked.append,
        opened.append,
    )
    placed(me, rows).show(10_000)
    me.press("Down", "Next", "End", "Down", "Return")
    assert (picked, opened) == ([0, 3, 9999, 9999], [9999])
    assert (sorted(rows.drawn), len(rows.find_all())) == ([9997, 9998, 9999], 4)
    rows.event_generate("<MouseWheel>", delta=120)
    rows.event_generate("<Button-1>", x=5, y=35)
    assert picked[-1] == 9995
    rows.show(2)
    me.window.update()
    assert (rows.index, sorted(rows.drawn)) == (1, [0, 1])


def test_a_line_is_cut_to_its_width_and_comes_back_whole(user):
    me = user(None)
    line = placed(me, Line(me.screen, me.window.theme, "-a [long] $name 明"), width=70)
    assert line.cget("text").startswith("-a") and line.cget("text").endswith("…")
    assert me.window.theme.measure(line.cget("text"), "TkDefaultFont") <= 70
    assert placed(me, line, width=400).cget("text") == line.text


def test_fields_report_each_change(user):
    me, seen = user(None), []
    entry = placed(me, TextField(me.screen, me.window.theme, "Name", changed=seen.append))
    (placeholder,) = entry.winfo_children()
    assert placeholder.winfo_ismapped()
    me.write("a")
    assert not placeholder.winfo_ismapped()
    entry.set("b")
    placed(me, Tick(me.screen, me.window.theme, "On", False, seen.append))
    me.press("space")
    assert seen == ["a", "b", True]


def test_radio_buttons_are_one_stop_for_tab_and_follow_the_arrows_and_the_mouse(user):
    me, seen = user(None), []
    options = [Option(letter, letter, "note") for letter in "abc"]
    group = placed(me, Choices(me.screen, me.window.theme, options, None, seen.append))

    def showing(state):
        me.window.update()
        return [button.cget("text") for button in group.buttons if button.instate([state])]

    assert (showing("focus"), showing("selected")) == (["a"], [])
    me.press("Left", "Right", "Right")
    assert showing("focus") == showing("selected") == ["b"]
    group.buttons[0].invoke()
    group.buttons[0].invoke()
    group.buttons[2].winfo_children()[0].event_generate("<Button-1>")
    assert seen == ["c", "a", "b", "a", "c"]
    me.press("Tab")
    assert me.focus not in (group, *group.buttons)
    assert (showing("focus"), showing("selected")) == ([], ["c"])


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_buttons_read_well_and_show_the_focus_in_every_state(user, mode):
    me = user(None)
    me.window.restyle(theme=mode)
    shown = *descendants(me.screen), *descendants(me.window.tab_bar)
    buttons = [w for w in shown if isinstance(w, ttk.Button | ttk.Radiobutton)]
    styles = {button.cget("style") for button in buttons}
    assert len(styles) >= 5
    for style in styles:
        chosen = [["selected"]] if style.endswith("Toolbutton") else []
        for state in ([], ["hover"], *chosen):
            ink, ring, paper = (
                str(me.window.style.lookup(style, option, [*state, "focus"]))
                for option in ("foreground", "focuscolor", "background")
            )
            assert min(contrast(ink, paper), contrast(ring, paper)) >= 4.5, (style, state)


def test_a_list_drops_down_in_the_themes_colours(user):
    me, seen = user(None), []
    me.window.restyle(theme="dark")
    box = placed(me, Dropdown(me.screen, me.window.theme, {1: "a", 2: "b"}, 1, seen.append))
    me.press("Down")
    rows = f"{box.tk.call('ttk::combobox::PopdownWindow', box)}.f.l"
    assert str(box.tk.call(rows, "cget", "-background")) == me.window.theme.palette.field
    for key in ("<Down>", "<Return>"):
        box.tk.call("focus", "-force", rows)
        box.tk.call("event", "generate", rows, key)
    me.window.update()
    assert seen == [2]


def test_a_plate_can_have_any_size():
    plate = Plate("#ffffff", "#000000", "#ff0000")
    for side in (0, 1, 2, 5, 9):
        assert draw_plate(plate, side, 40, 1.5).size == (max(1, side), 40)
    picture = draw_plate(plate, 40, 40, 1)
    colours = [picture.getpixel(at) for at in ((0, 0), (0, 20), (20, 20))]
    assert colours == [(255, 255, 255), (255, 0, 0), (0, 0, 0)]
