"""Keys, the mouse and the screen, on POSIX and Windows. It knows no Minesweeper."""
