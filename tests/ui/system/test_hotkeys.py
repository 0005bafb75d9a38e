"""The Windows side against a stand-in for user32. test_desktop.py presses real keys under X11."""

import ctypes
from ctypes import wintypes

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlprob.ui.system import hotkeys as module
from rlprob.ui.system.hotkeys_windows import WM_HOTKEY, WindowsHotkeys

ALT, CONTROL, SHIFT, NO_REPEAT = 1, 2, 4, 0x4000


class User32:
    def __init__(self):
        self.held, self.taken, self.window = {}, set(), None

    def RegisterHotKey(self, _window, number, modifiers, key):
        if key not in self.taken:
            self.held[number] = (modifiers ^ NO_REPEAT, key)
        return key not in self.taken

    def UnregisterHotKey(self, _window, number):
        del self.held[number]

    def VkKeyScanW(self, character):
        return {ord("é"): 0x32}.get(character, -1)


@pytest.fixture
def user32(qapp, monkeypatch):
    made = User32()

    def open_desktop(pressed):
        made.window = WindowsHotkeys(pressed, made)
        return made.window

    monkeypatch.setattr(module, "open_desktop", open_desktop)
    return made


@pytest.mark.parametrize(
    ("keys", "registered"),
    [
        ("Ctrl+Shift+F9", (CONTROL | SHIFT, 0x78)),
        ("alt+w", (ALT, 0x57)),
        ("Ctrl+PgDown", (CONTROL, 0x22)),
        ("Ctrl+Num+5", (CONTROL, 0x65)),
        ("Ctrl+É", (CONTROL, 0x32)),
    ],
)
def test_keys_are_registered_by_their_windows_codes_and_given_back(user32, keys, registered):
    hotkeys = module.Hotkeys()
    hotkeys.bind({"why": keys, "show": ""})
    assert (list(user32.held.values()), hotkeys.problems) == ([registered], ())
    hotkeys.bind({})
    assert user32.held == {}


def test_a_clash_is_named_and_the_other_hotkey_still_works(user32):
    user32.taken.add(0x78)
    hotkeys, pressed = module.Hotkeys(), []
    hotkeys.pressed.connect(pressed.append)
    hotkeys.bind({"show": "Ctrl+F9", "why": "Ctrl+F10"})
    assert list(map(str, hotkeys.problems)) == [
        "The hotkey Ctrl+F9 is already in use. Choose another in Settings."
    ]
    (number,) = user32.held
    for kind in (WM_HOTKEY, 0x000F):
        message = wintypes.MSG(message=kind, wParam=number)
        user32.window.nativeEvent(b"windows_generic_MSG", ctypes.addressof(message))
    assert pressed == ["why"]


def test_the_same_keys_twice_are_a_clash(user32):
    hotkeys = module.Hotkeys()
    hotkeys.bind({"show": "Ctrl+F9", "why": "ctrl+f9"})
    assert (len(user32.held), len(hotkeys.problems)) == (1, 1)


@pytest.mark.parametrize("keys", ["Ctrl+Banana", "Ctrl+A, Ctrl+B", "Ctrl+Volume Up", "Ctrl+Ж"])
def test_keys_that_cannot_be_held_are_named(user32, keys):
    hotkeys = module.Hotkeys()
    hotkeys.bind({"why": keys})
    assert list(map(str, hotkeys.problems)) == [
        f"{keys} cannot be a hotkey. Choose another in Settings."
    ]


@given(st.text(min_size=1))
def test_any_text_is_either_held_or_reported(user32, keys):
    hotkeys = module.Hotkeys()
    hotkeys.bind({"why": keys})
    assert len(user32.held) + len(hotkeys.problems) == 1
    hotkeys.bind({})
