"""What the coach knows: the reasons for hints, and the verdicts on moves."""
