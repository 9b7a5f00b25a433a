"""Slow results that every worker of a run needs, and that only the first works out."""

import fcntl
import pickle
from functools import cache, wraps
from hashlib import sha256

# A pytest run names its own folder here. Without one, as in a benchmark, nothing is shared.
folder = None


def once_a_run(function):
    """Like `cache`, but across the workers. The arguments' reprs must tell calls apart."""

    @cache
    @wraps(function)
    def shared(*arguments):
        if not folder:
            return function(*arguments)
        name = sha256(repr((function.__qualname__, arguments)).encode()).hexdigest()
        with (folder / name).open("a+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.seek(0)
            if kept := file.read():
                return pickle.loads(kept)
            result = function(*arguments)
            file.write(pickle.dumps(result))
            return result

    return shared
