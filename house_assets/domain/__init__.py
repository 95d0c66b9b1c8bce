"""The vocabulary that every layer shares: records, pages, manifests, tables and errors."""
