"""The ways in which a bot can be written: `choose`, Kaggle's ConnectX and CS50's."""
