"""Makes this folder install as `scarbook.schemas`. It holds data, not code."""
