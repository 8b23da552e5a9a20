"""The live preview as two small games: intents in, pictures out. No Blender."""
