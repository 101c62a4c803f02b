import os
import sys


def start() -> None:
    # pip does not compile Hy. Where the package's folder is read-only, compile once into the user's cache.
    if not (sys.pycache_prefix or os.access(os.path.dirname(__file__), os.W_OK)):
        cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        sys.pycache_prefix = os.path.join(cache, "dtree")
    from dtree.cli.main import main

    main()


if __name__ == "__main__":
    start()
