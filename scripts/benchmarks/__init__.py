"""The parts of the benchmark. Each has a `run` function that yields figures."""
