"""A game master's evening: short lines in, sentences out, and every step saved."""
