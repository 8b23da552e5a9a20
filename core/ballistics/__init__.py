"""Where bullets go and what they hit: flight, hitboxes and hit effects."""
