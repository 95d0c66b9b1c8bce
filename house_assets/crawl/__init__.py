"""Fetching a market's pages into the archive, as a polite guest."""
