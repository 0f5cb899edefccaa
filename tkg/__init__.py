"""Chinese news in, a consistent temporal graph out."""
