"""The sidebar and the viewport overlay: drawing only."""
