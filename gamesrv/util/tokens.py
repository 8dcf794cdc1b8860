"""Tokens for sessions and accounts. Only their hashes are stored."""

import secrets
from hashlib import sha256


def generate_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    # A token is 192 random bits, so a fast hash is as safe as a slow one.
    return sha256(token.strip().encode()).hexdigest()
