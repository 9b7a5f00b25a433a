"""The panel that shows the track."""
