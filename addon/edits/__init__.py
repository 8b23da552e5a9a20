"""Changes to a clip's markers and timing that leave other clips and guns alone."""
