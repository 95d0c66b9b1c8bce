"""Answers about a market, from its cleaned listings."""
