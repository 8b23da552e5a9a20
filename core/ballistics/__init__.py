"""Where bullets go and what they hit: flight, hurtboxes and hit effects."""
