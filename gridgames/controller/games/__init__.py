"""My games: listing the kept games, and opening, replaying, saving or deleting one."""
