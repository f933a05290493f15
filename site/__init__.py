"""Makes this folder install as `scarbook.site`. It holds data, not code."""
