"""Gamepads, and the mapping from keys and pads to what a preview understands. No Blender."""
