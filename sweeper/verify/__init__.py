"""Checking somebody's own Minesweeper against the rule book, docs/rules.md.

case        a board and some moves; a program answers with what is then shown
fair        said of a case whose answer the rules settle; no other case is used
house       the house rules of a program, as far as they are known
probe       a case whose answer tells one house rule
mistake     our game, broken in one known way

Start reading at `stages.py`.
"""
