"""The interactive consultation."""
