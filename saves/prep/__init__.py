"""Prep files: starting a fight from one, and writing one."""
