"""Fitting the models that link articles."""
