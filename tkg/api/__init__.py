"""What `import tkg` offers: analysis on its own, and a graph."""
