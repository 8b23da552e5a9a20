"""YAML that ships with gunfeel."""
