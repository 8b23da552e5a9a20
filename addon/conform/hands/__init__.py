"""Add Arms and Attach Hand. `run` has both; `core/rig/hands` works out the poses."""
