"""What the editors of a profile work on: its parameters by path, and its recoil pattern."""
