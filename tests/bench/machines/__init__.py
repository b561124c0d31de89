"""Benchmarks of state machines."""
