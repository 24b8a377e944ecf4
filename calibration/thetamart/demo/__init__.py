"""A synthetic exam warehouse, generated from known parameters."""
