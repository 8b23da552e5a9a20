"""Conforming."""
