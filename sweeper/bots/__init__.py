"""Running a learner's bot or guesser, so that a game depends on it and the board alone.

bot       code that chooses every move but the first
guesser   code that is asked only when the solver has no certain move
host      a new Python process that runs such code, and is told only positions

`hosted.py` starts a host and talks to it, and `host.py` is the other end. Code that
has no file, as in a notebook, is called directly by `local.py`.
"""
