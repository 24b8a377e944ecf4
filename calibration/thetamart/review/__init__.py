"""Screens that tell a person which questions to look at. They give evidence, never verdicts."""
