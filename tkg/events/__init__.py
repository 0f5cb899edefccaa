"""Triggers, their attributes, arguments, times and coreference, read with hashed features."""
