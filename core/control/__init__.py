"""Input, commands, jump timelines and frame events. `move_controller` ties them together."""
