"""What the theorems promise."""


def consistent_mistakes(hypotheses: int) -> int:
    """|H| − 1: each mistake costs a hypothesis, and one always survives."""
    return hypotheses - 1


def halving_mistakes(hypotheses: int) -> int:
    """⌊log₂ |H|⌋, in integers, so that it is exact next to a power of two.

    >>> halving_mistakes(20)
    4
    """
    return hypotheses.bit_length() - 1
