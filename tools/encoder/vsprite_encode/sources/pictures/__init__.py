"""Picture files, still or animated."""
