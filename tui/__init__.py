"""The Textual face: the app, its screens, boards and widgets."""
