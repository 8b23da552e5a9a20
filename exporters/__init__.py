"""Plain clips and manifests to files, a module a format."""
