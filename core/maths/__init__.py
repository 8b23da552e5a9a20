"""Matrices, vectors, curves and random numbers."""
