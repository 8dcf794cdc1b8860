"""Test certificates, and a TLS client transport."""

import datetime
import ssl
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

PEM = serialization.Encoding.PEM


def issue_certificate(directory, name="localhost"):
    """Write key.pem and chain.pem (leaf and intermediate). Return the path of the new root."""
    keys = [ec.generate_private_key(ec.SECP256R1()) for _ in range(3)]
    subjects = [
        x509.Name.from_rfc4514_string(f"CN={common_name}")
        for common_name in ("root", "middle", "own")
    ]
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    alternative_name = x509.IPAddress(ip_address(name)) if name[0].isdigit() else x509.DNSName(name)
    pems = []
    for level, (key, subject) in enumerate(zip(keys, subjects, strict=True)):
        signer = max(0, level - 1)
        builder = x509.CertificateBuilder(
            subjects[signer],
            subject,
            key.public_key(),
            x509.random_serial_number(),
            now - day,
            now + day,
        )
        builder = builder.add_extension(x509.BasicConstraints(level < 2, None), critical=True)
        builder = builder.add_extension(
            x509.SubjectAlternativeName([alternative_name]), critical=False
        )
        pems.append(builder.sign(keys[signer], hashes.SHA256()).public_bytes(PEM))
    unencrypted_format = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    (directory / "key.pem").write_bytes(keys[2].private_bytes(PEM, *unencrypted_format))
    (directory / "chain.pem").write_bytes(pems[2] + pems[1])
    root = directory / f"root{len(list(directory.glob('root*')))}.pem"
    root.write_bytes(pems[0])
    return root


class TlsTransport:
    """The server must present a certificate for localhost that chains to `authority`."""

    def __init__(self, transport, authority):
        self._transport, self._incoming, self._outgoing = (
            transport,
            ssl.MemoryBIO(),
            ssl.MemoryBIO(),
        )
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(authority)
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_hostname="localhost")
        self._run_operation(self._tls.do_handshake)

    def send(self, data, settle=True):
        self._tls.write(data)
        self._transport.send(self._outgoing.read())

    def receive(self):
        return self._run_operation(self._tls.read)

    def _run_operation(self, operation):
        while True:
            try:
                return operation()
            except ssl.SSLWantReadError:
                self._transport.send(self._outgoing.read())
                if not (data := self._transport.receive()):
                    return b""
                self._incoming.write(data)
