"""Player View: a viewport that looks through the player's eye while the animator works."""
