"""Which files a bot gets, the private copy that it runs in, and what it saves."""
