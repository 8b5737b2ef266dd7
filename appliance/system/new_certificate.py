"""Prints a new key and its certificate. It runs as a process of its own, so the daemon never loads `cryptography`."""

import secrets
import sys
from datetime import UTC, datetime
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

# No clock is asked. Apple's limit of 825 days binds only a certificate that begins after June 2019.
FIRST_DAY = datetime(1970, 1, 1, tzinfo=UTC)
NO_LAST_DAY = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC)


def new_certificate(addresses: list[str]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    # Firefox allows no way past a certificate whose issuer it knows with another key, so no two boxes share a name.
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"panicbox {secrets.token_hex(4)}")])
    names = [x509.DNSName(each) for each in ("panicbox.local", "panicbox", "localhost")]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), FIRST_DAY, NO_LAST_DAY)
        .add_extension(x509.SubjectAlternativeName([*names, *map(x509.IPAddress, map(ip_address, addresses))]), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .sign(key, hashes.SHA256())
    )
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()) + certificate.public_bytes(Encoding.PEM)


if __name__ == "__main__":
    sys.stdout.buffer.write(new_certificate(sys.argv[1:]))
