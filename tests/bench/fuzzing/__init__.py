"""Benchmarks of the mutator, and of the cost of a run."""
