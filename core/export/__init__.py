"""An export as plain data: its options, its model, and what became of it."""
