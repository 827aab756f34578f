"""Answers files and tables in, results out."""
