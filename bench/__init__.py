"""Measures the box against its targets. docs/development/benchmarks.md has the method and the figures."""
