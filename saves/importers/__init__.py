"""Every source is turned into blocks of items, and every item is read by the same code, which reports on it.

`blocks/`, `rosters/` and `exports/` are the kinds of source, `parts/` reads items, and each game has a folder.
"""
