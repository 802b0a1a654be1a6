"""Other processes: the workers that think, and students' bots."""
