"""Reading declared data: YAML and JSON, parameters and their units."""
