"""The weapon rig as plain data: its spec, snapshot, rules and guesses."""
