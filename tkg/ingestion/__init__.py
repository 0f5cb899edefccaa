"""The loop that takes documents from their sources, through the workers, into the graph."""
