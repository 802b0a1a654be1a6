"""From text to moves and back: typed, listed, copied and saved."""
