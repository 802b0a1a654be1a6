"""A solver that knows only the model: it lists every position, and works back from the ends."""

from collections import Counter, defaultdict, deque

from gridgames.engine.values import MoveValue


def true_values(game):
    """Return each legal move's value. With several rivals, some have no certain result."""
    root = game.position
    seen = Counter(game.positions[: game.cursor + 1])
    children, parents = {}, defaultdict(list)
    waiting = [root.play(move) for move in root.legal_moves()]
    while waiting:
        position = waiting.pop()
        if position not in children:
            moves = [] if seen[position] > 1 else position.legal_moves()
            children[position] = [position.play(move) for move in moves]
            for child in children[position]:
                parents[child].append(position)
            waiting += children[position]

    players = range(1, game.rules.players + 1)
    wins = {player: _forced(children, parents, {player}) for player in players}
    anyone_can_win = _forced(children, parents, set(players)) if len(players) > 2 else {}
    values = []
    for move in root.legal_moves():
        child = root.play(move)
        if winner := next((player for player in players if child in wins[player]), None):
            result = "win" if winner == root.to_move else "loss"
            values.append(MoveValue(move, result, wins[winner][child] + 1))
        else:
            values.append(MoveValue(move, None if child in anyone_can_win else "draw"))
    return values


def _forced(children, parents, team):
    """Return the plies in which the team forces a win, for each position where it can."""
    plies = {position: 0 for position in children if position.winner in team}
    escapes = {position: len(after) for position, after in children.items()}
    queue = deque(plies)
    while queue:
        child = queue.popleft()
        for parent in parents[child]:
            escapes[parent] -= 1
            if parent not in plies and (parent.to_move in team or not escapes[parent]):
                plies[parent] = plies[child] + 1
                queue.append(parent)
    return plies


def wins_within(game, player, plies):
    """Say whether a player can force a win in time, by the game's own rule of repetition."""
    if game.position.over or not plies:
        return game.position.winner == player

    def wins_after(move):
        game.play(move)
        answer = wins_within(game, player, plies - 1)
        game.undo()
        return answer

    choose = any if game.position.to_move == player else all
    return choose(map(wins_after, game.position.legal_moves()))
