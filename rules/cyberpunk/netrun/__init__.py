"""Decker runs with no map: any task is one roll, and slips raise the security tally."""
