"""Benchmarks. docs/development/benchmarks.md has the method and the figures."""
