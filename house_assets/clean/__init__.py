"""Text into typed columns, sightings into listings, and flags on implausible prices."""
