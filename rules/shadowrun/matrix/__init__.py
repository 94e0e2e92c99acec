"""Deckers, hosts and IC."""
