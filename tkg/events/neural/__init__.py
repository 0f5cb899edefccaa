"""The neural reader: one definition of the network, run by NumPy and trained by PyTorch."""
