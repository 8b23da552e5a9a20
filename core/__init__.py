"""Plain Python and numpy: nothing here imports Blender."""
