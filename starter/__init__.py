"""Makes this folder install as `scarbook.starter`. It holds data, not code."""
