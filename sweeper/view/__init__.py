"""How things look and sound: state in, lines out. Nothing here does any I/O."""
