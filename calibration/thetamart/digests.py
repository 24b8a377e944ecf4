"""Content hashes, which identify inputs, settings and fits."""

import hashlib
import json


def digest(*parts: object) -> str:
    """128 bits of SHA-256, in hex. Parts are bytes, or values that JSON can hold."""
    whole = hashlib.sha256()
    for part in parts:
        encoded = part if isinstance(part, bytes) else json.dumps(part, sort_keys=True).encode()
        whole.update(hashlib.sha256(encoded).digest())
    return whole.hexdigest()[:32]
