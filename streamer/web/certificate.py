"""A self-signed certificate, since browsers give a remote page the microphone only over TLS."""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from streamer.storage import home, staged

_LIFE = timedelta(days=800)  # Apple's devices refuse more than 825
_RENEWED_BEFORE = timedelta(days=30)
_PEM = serialization.Encoding.PEM


def own_certificate(names: Sequence[str]) -> tuple[Path, Path]:
    """The certificate alone, and with its key. It is kept, so that a browser asks only once.

    A laptop has one for each network that it has been on.
    """
    stem = sha256(repr(list(names)).encode()).hexdigest()[:12]
    folder = home() / "tls"
    public, private = folder / f"{stem}.crt", folder / f"{stem}.key"
    with suppress(OSError, ValueError):
        kept = x509.load_pem_x509_certificate(private.read_bytes())
        is_fresh = kept.not_valid_after_utc - datetime.now(UTC) > _RENEWED_BEFORE
        if is_fresh and public.read_bytes() == kept.public_bytes(_PEM):
            return public, private
    certificate, key = _make(names)
    for path, content, mode in (private, certificate + key, 0o600), (public, certificate, 0o644):
        with staged(path) as draft:
            draft.touch(mode)
            draft.write_bytes(content)
    return public, private


def fingerprint(certificate: Path) -> str:
    """As browsers show it."""
    loaded = x509.load_pem_x509_certificate(certificate.read_bytes())
    return loaded.fingerprint(hashes.SHA256()).hex()


def _make(names: Sequence[str]) -> tuple[bytes, bytes]:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    # Trust stores look a certificate up by its subject, so no two may share one.
    label = f"Handcast {os.urandom(4).hex()}"
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, label)])
    others = [_alternative(name) for name in dict.fromkeys([*names, "127.0.0.1"]) if name.isascii()]
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(others), critical=False)
        # No authority: a device that trusts it must not thereby trust other sites.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return certificate.public_bytes(_PEM), key.private_bytes(_PEM, *plain)


def _alternative(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(name))
    except ValueError:
        return x509.DNSName(name)
