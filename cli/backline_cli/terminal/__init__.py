"""The terminal client behind `backline play`. It uses the public API and nothing else."""
