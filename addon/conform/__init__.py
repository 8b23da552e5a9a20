"""Conforming: from any gun to one with the spec's skeleton, whose clips are unchanged."""
