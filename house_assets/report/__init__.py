"""Ways to take the tables away."""
