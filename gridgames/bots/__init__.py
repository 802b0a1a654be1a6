"""Students' bots: Python files that choose moves, each run in a process of its own.

`process` is our side, with `allowance`, `family`, `job` and `folders`. `host` is the bot's side,
with all the rest. Only `messages` pass between them.
"""
