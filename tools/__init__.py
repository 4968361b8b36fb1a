"""Training, rendering and benchmarks. Not shipped."""
