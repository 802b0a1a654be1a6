"""Pictures of boards and pieces, drawn with Pillow for the window and for saving."""
