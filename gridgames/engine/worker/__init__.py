"""Child processes, and the worker that runs the engine's jobs in one."""
