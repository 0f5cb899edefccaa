"""Users' corrections, and how they follow a revision."""
