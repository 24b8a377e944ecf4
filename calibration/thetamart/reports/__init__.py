"""Workbooks, a PDF and an HTML page, made from the published views alone."""
