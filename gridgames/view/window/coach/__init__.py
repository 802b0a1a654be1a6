"""The coach's cards and graph, beside the board."""
