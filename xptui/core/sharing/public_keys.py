"""Reading an SSH public key, as OpenSSH or PuTTY saves it."""

import re
from base64 import b64decode, b64encode
from json import detect_encoding
from pathlib import Path

from xptui.common import files
from xptui.common.refusal import Refused, require
from xptui.common.text import MAX_NAME, clean

MAX_KEY_BYTES = 16_384
MIN_RSA_BITS = 2048

_RFC_4716 = re.compile(
    r"---- BEGIN SSH2 PUBLIC KEY ----(?P<headers>.*?)\s(?P<blob>AAAA[\w+/=\s]*)---- END SSH2 PUBLIC KEY ----", re.DOTALL
)
_MISTAKES = {
    r"PuTTY-User-Key-File|\.ppk\W*$": "That is a PuTTY private key (.ppk), to be kept secret. "
    "Open it in PuTTYgen, and use “Save public key”.",
    r"PRIVATE KEY": "That is a private key, to be kept secret. Use the .pub file beside it.",
    r"^\s*(\S+ +){0,2}(SHA256:[\w+/]{8}|(MD5:)?([0-9a-f]{2}:){15})": "That is a key's fingerprint, and not the key. "
    "The key is the line in the .pub file.",
}


def key_text(data: bytes) -> str:
    """Windows saves UTF-16, or UTF-8 with a byte order mark."""
    return data.decode(detect_encoding(data), errors="replace")


def is_pasted(typed: str) -> bool:
    """Whether it is meant as the key itself, and not as the path of its file."""
    return bool(re.search(r"\sAAAA", typed) or _mistake(typed))


def key_in_file(path: str) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            return key_text(file.read(MAX_KEY_BYTES))
    except (OSError, RuntimeError, ValueError) as error:
        cause = files.cause(error) if isinstance(error, OSError) else "it is not a file"
        raise Refused(_mistake(path) or f"{clean(path)} cannot be read: {cause}.", "key") from None


def read_key(text: str) -> tuple[str, str]:
    """Its fingerprint and its comment."""
    from hashlib import sha256

    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.rsa import RSAPublicKey
    from cryptography.hazmat.primitives.serialization import load_ssh_public_key

    if mistake := _mistake(text):
        raise Refused(mistake, "key")
    try:
        line = _RFC_4716.sub(_as_a_line, text).strip()
        require(len(line.splitlines()) < 2, "That is more than one line. Add one public key at a time.", "key")
        kind, blob, *comment = line.split()
        if kind == "ssh-dss" or "-cert-" in kind:
            raise ValueError(kind)
        key = load_ssh_public_key(f"{kind} {blob}".encode())
        digest = b64encode(sha256(b64decode(blob)).digest()).decode().rstrip("=")
    except (ValueError, UnsupportedAlgorithm):
        raise Refused(
            "That is not an Ed25519, ECDSA or RSA public key. One is a line like “ssh-ed25519 AAAAC3… ann@laptop”, "
            "found in ~/.ssh/id_ed25519.pub.",
            "key",
        ) from None
    weak = isinstance(key, RSAPublicKey) and key.key_size < MIN_RSA_BITS
    require(not weak, f"An RSA key needs at least {MIN_RSA_BITS} bits. Make a new key with: ssh-keygen", "key")
    return f"SHA256:{digest}", clean(" ".join(comment))[:MAX_NAME]


def _mistake(text: str) -> str | None:
    if re.match(r"\s*\S+ AAAA", text):  # A key's comment may say anything.
        return None
    return next((words for pattern, words in _MISTAKES.items() if re.search(pattern, text)), None)


def _as_a_line(block: re.Match[str]) -> str:
    """A key's bytes start with its kind, after the length of that."""
    blob = "".join(block["blob"].split())
    data = b64decode(blob)
    kind = data[4 : 4 + int.from_bytes(data[:4])].decode()
    comment = re.search(r'Comment: *"?([^"\r\n]*)', block["headers"])
    return f"{kind} {blob} {comment[1] if comment else ''}"
