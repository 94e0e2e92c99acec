"""Vehicles and drones, and those who drive them."""
