"""Text as the database can hold it, and as it is compared."""

import hashlib
import re
import unicodedata

UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: str) -> str:
    """Replace NUL and lone surrogates, which Postgres refuses, with U+FFFD."""
    return UNSTORABLE.sub("\ufffd", text)


def tidy(text: str) -> str:
    """An instruction or name as it is stored: composed, trimmed, with Unix line ends and no NUL."""
    text = storable(text.replace("\0", "")).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()


def fingerprint(*parts: str) -> str:
    """A 128-bit digest of the parts, in hex."""
    return hashlib.sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()[:32]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
