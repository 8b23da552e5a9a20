"""The export's check of itself: what was written, against what Blender shows."""
