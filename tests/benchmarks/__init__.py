"""Speed, each figure beside its baseline. pytest runs none of it: see docs/performance.md."""
