"""Numbers and names as a page shows them."""

from fractions import Fraction


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def number(amount: int, signed: bool = False) -> str:
    return format(amount, "+" if signed else "").replace("-", "−")


def percent(chance: Fraction) -> str:
    """Only the impossible is 0%, and only the certain is 100%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded in (0, 100) and chance not in (0, 1):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"
