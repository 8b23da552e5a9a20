"""Review videos: a clip or a take as an .mp4 with sound, as the preview shows it."""
