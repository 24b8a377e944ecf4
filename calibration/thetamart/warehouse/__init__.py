"""Everything that speaks SQL from Python."""
