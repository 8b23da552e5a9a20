"""Blender operators: a poll, one call into addon, a report."""
