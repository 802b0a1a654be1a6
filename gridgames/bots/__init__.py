"""Students' bots: Python files that choose moves, each run in a process of its own.

`outside` is the app's side and `inside` is the bot's, and only `messages` pass between them.
`guard` limits what a bot can reach, `files` copies its files, and `styles` finds its function.
"""
