"""One game in lines, from its first move to its result."""
