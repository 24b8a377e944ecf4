"""Turns abilities into the scores and levels that candidates are told."""
