"""Input, output and the driver. Every private name of Textual's that we use is here."""
