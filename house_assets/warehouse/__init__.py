"""house.duckdb: its connections, its tables and the record of what each was made from."""
