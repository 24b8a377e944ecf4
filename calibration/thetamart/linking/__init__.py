"""Puts the exams of one lesson on one scale, or says why the data cannot."""
