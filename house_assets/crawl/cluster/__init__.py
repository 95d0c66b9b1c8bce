"""Fetching and parsing on Dask's workers, which share Redis and no disk.

The frontier, the middlewares and the archive stay in the process that runs the crawl.
"""
