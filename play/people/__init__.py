"""Who is playing: a profile at home, or an account on a server."""
