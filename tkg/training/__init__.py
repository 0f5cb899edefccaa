"""Training and evaluating models on labelled corpora."""
