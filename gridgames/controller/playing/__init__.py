"""What a typed move means now: a choice of symbol, a move in the match, or an answer."""
