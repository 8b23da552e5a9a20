"""Blender's own data and habits, across versions. Nothing here knows what a gun is."""
