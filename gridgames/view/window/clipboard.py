"""Copying text so that it can be pasted after the app has ended, which Tk alone cannot do."""

import sys
import tkinter as tk
from contextlib import suppress

X11_HELPERS = (("xclip", "-selection", "clipboard"), ("xsel", "--clipboard", "--input"))
TIMEOUT_SECONDS = 2


class Clipboard:
    """The system's clipboard."""

    def __init__(self) -> None:
        """Start with nothing copied."""
        self._copied: tuple[tk.Misc, str] | None = None

    def copy(self, window: tk.Misc, text: str) -> None:
        """Put text on the clipboard."""
        if not _give_to_windows(text):
            window.clipboard_clear()
            window.clipboard_append(text)
            self._copied = window, text

    def close(self) -> None:
        """Pass the copied text to xclip or xsel, since X11 itself stores nothing."""
        if not self._copied or self._copied[0].tk.call("tk", "windowingsystem") != "x11":
            return
        import shutil
        import subprocess

        window, text = self._copied
        helper = next((command for command in X11_HELPERS if shutil.which(command[0])), None)
        with suppress(tk.TclError, OSError, subprocess.TimeoutExpired):
            if helper and window.clipboard_get() == text:
                subprocess.run(
                    helper,
                    input=text.encode(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                    timeout=TIMEOUT_SECONDS,
                )


def _give_to_windows(text: str) -> bool:
    """On Windows, put text on the clipboard directly. Return whether that was done."""
    if sys.platform == "win32":
        import ctypes
        from ctypes import c_size_t, c_void_p

        movable, unicode_text = 0x2, 13
        user, kernel = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
        kernel.GlobalAlloc.restype = kernel.GlobalLock.restype = c_void_p
        user.CreateWindowExW.restype = user.SetClipboardData.restype = c_void_p
        data = (text.replace("\n", "\r\n") + "\0").encode("utf-16-le", "replace")
        # The text needs an owner. If that were Tk's window, Tk would replace the text on exit.
        owner = c_void_p(user.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, *[None] * 4))
        try:
            if not user.OpenClipboard(owner):
                return False
            if memory := c_void_p(kernel.GlobalAlloc(movable, c_size_t(len(data)))):
                ctypes.memmove(kernel.GlobalLock(memory), data, len(data))
                kernel.GlobalUnlock(memory)
                if user.EmptyClipboard() and user.SetClipboardData(unicode_text, memory):
                    return True
                kernel.GlobalFree(memory)
        finally:
            user.CloseClipboard()
            user.DestroyWindow(owner)
    return False
