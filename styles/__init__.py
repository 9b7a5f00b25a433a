"""How the app looks: CSS, themes, inks and glyphs."""
