"""From text to moves and back: typed, listed, copied, saved, and from Kaggle."""
