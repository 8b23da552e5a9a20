"""From a rig to the snapshot that the rules read, and the findings that they give."""
