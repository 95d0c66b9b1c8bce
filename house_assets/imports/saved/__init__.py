"""The formats in which pages are saved, a module for each.

Each `read` takes a name and a seekable stream. It raises UnreadableError before it yields anything,
or not at all.
"""
