"""The grammar, over a sentence's words. Each module reads one kind of phrase."""
