"""Fitting what questions rely on: the word vectors, and the model that ranks the events that some words may mean."""
