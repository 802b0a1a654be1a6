"""The parts that screens are made of. Each takes its background from the widget that it is in."""
