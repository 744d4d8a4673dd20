"""Large letters, three rows tall, for the few words that deserve them."""

_LETTERS = {
    "G": ("▄▀▀▀ ", "█ ▀▀█", "▀▄▄▄▀"),
    "A": ("▄▀▀▀▄", "█▄▄▄█", "█   █"),
    "M": ("█▄ ▄█", "█ ▀ █", "█   █"),
    "E": ("█▀▀▀", "█▀▀ ", "█▄▄▄"),
    "N": ("█▄  █", "█ ▀▄█", "█   █"),
    "I": ("█", "█", "█"),
    "H": ("█  █", "█▀▀█", "█  █"),
    "T": ("▀▀█▀▀", "  █  ", "  █  "),
    "1": ("▄█ ", " █ ", "▄█▄"),
    "2": ("▀▀▀▄", " ▄▀ ", "█▄▄▄"),
}


def lettering(word: str) -> list[str]:
    return [" ".join(_LETTERS[letter][row] for letter in word) for row in range(3)]
