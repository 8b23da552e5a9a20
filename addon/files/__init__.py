"""Opening and saving .blend files and models."""
