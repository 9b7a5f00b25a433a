"""The face of plain lines, for screen readers, narrow or dumb terminals, and pipes. It has no Textual."""
