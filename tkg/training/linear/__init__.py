"""Fitting the feature model with scikit-learn."""
