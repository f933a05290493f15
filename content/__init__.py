"""Makes this folder install as `scarbook.content`. It holds data, not code."""
