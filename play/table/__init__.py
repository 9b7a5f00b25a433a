"""One game in progress: what may be done in it, and what happens next."""
