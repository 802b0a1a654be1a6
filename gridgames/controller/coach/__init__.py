"""The coach: hints, analysis, reviews, Show me and Try again."""
