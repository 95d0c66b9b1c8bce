"""One policy per file. `crawl.fetcher` puts them in order."""
