"""A number with its noun, as the commands, the console and the report write it."""


def counted(count: int, noun: str) -> str:
    """Such as "1 game" or "1,200 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
