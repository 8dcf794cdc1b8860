"""A listener's certificate, which can be replaced without closing its connections."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from OpenSSL import SSL
from twisted.internet.interfaces import IOpenSSLServerConnectionCreator
from zope.interface import implementer

from gamesrv.protocol.errors import StartupError


@implementer(IOpenSSLServerConnectionCreator)
class Certificate:
    def __init__(self, chain_files: list[str], key_file: str) -> None:
        """The first certificate in the files is the server's own."""
        self._chain_files = chain_files
        self._key_file = key_file
        self.context = self.read()

    def read(self) -> SSL.Context:
        """Return a new value for `context` from the files. Raises StartupError."""
        leaf, *chain = [
            certificate
            for path in self._chain_files
            for certificate in _load_pem_file(path, "a certificate", _parse_certificates)
        ]
        key: Any = _load_pem_file(
            self._key_file, "a private key without a passphrase", _parse_private_key
        )
        if key.public_key() != leaf.public_key():
            raise StartupError(f"the key in {self._key_file} does not match {self._chain_files[0]}")
        context = SSL.Context(SSL.TLS_SERVER_METHOD)
        context.set_min_proto_version(SSL.TLS1_2_VERSION)
        context.set_cipher_list(b"ECDHE+AESGCM:ECDHE+CHACHA20")
        context.set_options(SSL.OP_NO_COMPRESSION | SSL.OP_NO_RENEGOTIATION)
        context.set_mode(SSL.MODE_RELEASE_BUFFERS)
        context.set_session_cache_mode(SSL.SESS_CACHE_OFF)
        try:
            context.use_certificate(leaf)
            context.use_privatekey(key)
            for certificate in chain:
                context.add_extra_chain_cert(certificate)
        except SSL.Error as error:
            raise StartupError(f"OpenSSL rejects {self._chain_files[0]}: {error}") from None
        return context

    def serverConnectionForTLS(self, tlsProtocol: Any) -> SSL.Connection:
        return SSL.Connection(self.context)


def _parse_certificates(pem: bytes) -> list[x509.Certificate]:
    # The library ignores a truncated last block, as in a file that is still being written.
    if pem.count(b"-----BEGIN") != pem.count(b"-----END") or pem.count(b"-----") % 2:
        raise ValueError
    return x509.load_pem_x509_certificates(pem)


def _parse_private_key(pem: bytes) -> object:
    return load_pem_private_key(pem, password=None)


def _load_pem_file[Loaded](path: str, description: str, parse: Callable[[bytes], Loaded]) -> Loaded:
    try:
        return parse(Path(path).read_bytes())
    except OSError as error:
        raise StartupError(f"cannot read {path}: {error.strerror}") from None
    except TypeError, ValueError, UnsupportedAlgorithm:
        raise StartupError(f"{path} does not hold {description} in PEM form") from None
