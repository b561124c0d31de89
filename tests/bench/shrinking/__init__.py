"""Benchmarks of the shrinker."""
