"""Thinking about positions: computer opponents, analysis, the coach's verdicts and bots."""
