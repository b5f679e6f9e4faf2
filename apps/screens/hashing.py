"""Which captures show the same screen: a perceptual hash of 256 bits, of which 95% must agree."""

from collections.abc import Sequence

import numpy

from apps.core.pixels import Pixels

Hash = bytes | memoryview

HASH_SIZE = 16
MOST_DIFFERING = int(HASH_SIZE**2 * 0.05)
WORDS = HASH_SIZE**2 // 64


def phash(pixels: Pixels) -> bytes:
    import imagehash  # with scipy, it is slow to load

    return numpy.packbits(imagehash.phash(pixels.image(), HASH_SIZE).hash).tobytes()


def _words(hashes: Sequence[Hash]) -> numpy.ndarray:
    return numpy.frombuffer(b"".join(hashes), numpy.uint64).reshape(-1, WORDS)


def distances(one: Hash, others: Sequence[Hash]) -> list[int]:
    return numpy.bitwise_count(_words(others) ^ _words([one])).sum(axis=1).tolist()


def group(founders: Sequence[Hash], hashes: Sequence[Hash]) -> list[int]:
    """For each hash in turn, the position of the first founder that it matches. With none, it is the next founder."""
    count, columns = len(founders), numpy.empty((WORDS, len(founders) + len(hashes)), numpy.uint64)
    columns[:, :count] = _words(founders).T
    positions = []
    for words in _words(hashes):
        differing = numpy.bitwise_count(columns[0, :count] ^ words[0]) + numpy.bitwise_count(
            columns[1, :count] ^ words[1]
        )
        near = numpy.flatnonzero(differing <= MOST_DIFFERING)  # half of the bits rule out most
        matching = near[numpy.bitwise_count(columns[:, near].T ^ words).sum(axis=1) <= MOST_DIFFERING]
        if len(matching):
            positions.append(int(matching[0]))
        else:
            columns[:, count] = words
            positions.append(count)
            count += 1
    return positions
