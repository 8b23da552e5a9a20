"""Input, commands, jump timelines and frame events. `controller.Controller` ties them together."""
