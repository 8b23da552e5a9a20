"""A weapon or character in a scene: its objects, clips and base pose, and the one sampler."""
