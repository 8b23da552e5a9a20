"""Turning a rig and its clips into the files that an engine loads."""
