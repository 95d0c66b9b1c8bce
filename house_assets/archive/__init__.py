"""raw/: every page byte for byte, with a manifest of each crawl. The tables derive from it."""
