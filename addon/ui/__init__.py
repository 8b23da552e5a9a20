"""What the panels show and edit. Drawing itself is in `panels/`."""
