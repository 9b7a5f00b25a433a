"""Our own themes."""

from textual.theme import Theme

# Its text colours are among xterm's 256, which take half the bytes to send.
DARK = Theme(
    name="tabletui-dark",
    primary="#87afd7",
    secondary="#b9a3f0",
    accent="#ffd75f",
    success="#87d787",
    warning="#ffaf5f",
    error="#ff8787",
    foreground="#e4e4e4",
    background="#15181e",
    surface="#1e222b",
    panel="#2a303c",
)
LIGHT = Theme(
    name="tabletui-light",
    primary="#1f5f99",
    secondary="#6b43b5",
    accent="#a34a00",
    success="#1e6f34",
    warning="#9a5200",
    error="#b3261e",
    foreground="#26221c",
    background="#fbf7ee",
    surface="#f1eadb",
    panel="#e3dac6",
    dark=False,
)
CONTRAST = Theme(
    name="tabletui-contrast",
    primary="#00ffff",
    secondary="#ff9cff",
    accent="#ffff00",
    success="#5fff5f",
    warning="#ffaf00",
    error="#ff8787",
    foreground="#ffffff",
    background="#000000",
    surface="#000000",
    panel="#262626",
    variables={"border-blurred": "#ffffff"},
)

THEMES = (DARK, LIGHT, CONTRAST)
