"""The feel solver: a profile, a seed and timed input give poses and shots."""
