"""What the coach knows: slips, the ideas behind moves, hints, and the verdicts of a review."""
