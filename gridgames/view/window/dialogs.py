"""The system's own dialogs: for files, and for a message when there is no window to put it in."""

import tkinter as tk
from pathlib import Path

from PIL import ImageTk

from gridgames.view.art.icon import draw_icon
from gridgames.view.wording import APP_NAME

GAME_FILES = [("Games", "*.json *.txt"), ("All files", "*")]


def ask_game_to_open(parent: tk.Misc) -> Path | None:
    """Ask for a saved game or a text file of moves."""
    return _ask_to_open(parent, "Open a game", GAME_FILES)


def ask_bot_file(parent: tk.Misc) -> Path | None:
    """Ask for a bot's Python file."""
    return _ask_to_open(parent, "Choose a bot: its code will run", [("Python files", "*.py")])


def _ask_to_open(parent: tk.Misc, title: str, kinds: list[tuple[str, str]]) -> Path | None:
    """Ask for an existing file."""
    from tkinter import filedialog

    name = filedialog.askopenfilename(parent=parent, title=title, filetypes=kinds)
    return Path(name) if name else None


def ask_where_to_save(parent: tk.Misc, title: str, name: str) -> Path | None:
    """Ask for a file to write, suggesting a name."""
    from tkinter import filedialog

    suffix = Path(name).suffix
    kinds = [(f"{suffix[1:].upper()} files", f"*{suffix}")]
    chosen = filedialog.asksaveasfilename(
        parent=parent, title=title, initialfile=name, defaultextension=suffix, filetypes=kinds
    )
    return Path(chosen) if chosen else None


def ask_to_abandon(parent: tk.Misc) -> bool:
    """Ask whether to quit although the game will be lost."""
    from tkinter import messagebox

    question = "This game is unfinished, and will not be remembered. Quit anyway?"
    return messagebox.askokcancel(APP_NAME, question, parent=parent, default="cancel")


def show_text(text: str) -> None:
    """Show what would have been printed, in a window of its own, until that is closed."""
    from tkinter.scrolledtext import ScrolledText

    root = tk.Tk()
    root.title(APP_NAME)
    icon = ImageTk.PhotoImage(draw_icon(64), master=root)
    root.iconphoto(True, str(icon))
    lines = text.strip().splitlines()
    height = min(32, 2 + sum(1 + len(line) // 90 for line in lines))
    page = ScrolledText(root, width=90, height=height, wrap="word", padx=10, pady=10)
    page.insert("end", text.strip())
    page.configure(state="disabled")
    button = tk.Button(root, text="OK", width=10, command=root.destroy)
    button.pack(side="bottom", pady=8)
    page.pack(fill="both", expand=True)
    button.focus_set()
    for key in ("<Return>", "<KP_Enter>", "<Escape>"):
        root.bind(key, lambda _: root.destroy())
    root.mainloop()
