"""Event extraction. `neural` is the default model and `linear` the scikit-learn one; `models` loads either."""
