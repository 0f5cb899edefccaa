"""The feature model: triggers, their attributes, arguments, times, coreference and order, from hashed features."""
