"""Puts the marks of different subjects on one scale, with the polytomous Rasch model (Andrich and Surla)."""
