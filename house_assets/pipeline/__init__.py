"""A data folder as a whole: what is in it, what is stale, and how each table is remade."""
