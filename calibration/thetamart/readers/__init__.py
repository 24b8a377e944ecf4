"""Turns the files that people save into rows of the input tables."""
