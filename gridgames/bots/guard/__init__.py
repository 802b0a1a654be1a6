"""The guard, which keeps a bot from other files, other programs and the network."""
