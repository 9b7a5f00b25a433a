"""`--authorized-keys` lets in no key that OpenSSH would keep out."""

import asyncssh
import pytest
from asyncssh.packet import MPInt, String

from support.ssh import HOST, Server, new_key
from support.terminal import run
from tabletui.server.keys.authorized_keys import AuthorizedKeys

# Each is a file. OpenSSH 9.2 gives a terminal to a client on 127.0.0.1 for each of these.
LET_IN = [
    "KEY",
    "KEY\r",
    " \tKEY é \xa0 comment\r",
    '# \udce9\nnot a key\nssh-ed25519 AAAA\nfrom="unclosed KEY\nKEY \udce9',
    'expiry-time="29990101" KEY',
    'EXPIRY-TIME="299901011230Z" KEY',
    'expiry-time="29990101123059" KEY',
    'expiry-time="20200101" KEY\nKEY',
    'from="127.0.0.1" KEY',
    'from="::1,example.org,127.0.0.0/8,!127.0.0.2" KEY',
    'from="127.*.?" KEY',
    'from="*" KEY',
    'from="10.0.0.0/8",command="true" KEY\nKEY',
    "restrict,pty KEY",
    "no-port-forwarding,no-X11-forwarding,no-agent-forwarding,no-user-rc,no-touch-required KEY",
    'environment="A=b, \\"c\\" ssh-rsa d",permitopen="[::1]:80",permitlisten="80",tunnel="0" KEY',
    "cert-authority KEY\nKEY",
    "unknown KEY\nKEY",
    "KEY\nno-pty KEY",
]
# And for none of these.
KEPT_OUT = [
    "# KEY",
    "# a comment\rKEY",
    "# a comment\x0cKEY",
    "# a comment\u2028KEY",
    "\x0cKEY",
    'environment="A=\0" KEY',
    "KEY=",
    "KEY\rx",
    'expiry-time="20200101" KEY',
    'Expiry-Time="202001011200Z" KEY',
    'expiry-time="20200101",expiry-time="29990101" KEY',
    'expiry-time="29991301" KEY',
    'expiry-time="2999-01-01" KEY',
    'expiry-time="" KEY',
    "expiry-time=29990101 KEY",
    'from="10.0.0.0/8" KEY',
    'FROM="::1" KEY',
    'from="localhost" KEY',
    'from="" KEY',
    'from="!10.0.0.1" KEY',
    'from="*,!127.0.0.1" KEY',
    'from="*,!127.0.*" KEY',
    'from="*,!127.1" KEY',
    'from="*,!0x7f000001" KEY',
    'from="127.0.0.1/8" KEY',
    'from="127.0.0.1,10.0.0.1/8" KEY',
    'from="127.0.0.0/255.0.0.0" KEY',
    'from="127.0.0.[1]" KEY',
    'from="127.0.0.1,,::1" KEY',
    'from="*",from="*" KEY',
    "from=127.0.0.1 KEY",
    'command="true" KEY',
    'command="" KEY',
    'command="true" KEY\nKEY',
    'command="true",permitopen="host:ssh" KEY\nKEY',
    "no-pty KEY",
    "no-pty KEY\nKEY",
    'from="0x7f000001",no-pty KEY\nKEY',
    "restrict KEY",
    "pty,restrict KEY",
    "cert-authority KEY",
    'principals="someone" KEY',
    "unknown KEY",
    'unknown="x" KEY',
    'pty="yes" KEY',
    "no-restrict KEY",
    "pty, no-user-rc KEY",
    'environment="A" KEY',
    'environment="A-B=c" KEY',
    'environment="A=b"pty KEY',
    'environment="A=b\\" KEY',
    'permitopen="host" KEY',
    'permitopen="host:65536" KEY',
    'permitlisten="0" KEY',
    'tunnel="x" KEY',
    "@revoked KEY",
]
# OpenSSH can check these, and we cannot.
CANNOT_BE_HONOURED = ["verify-required KEY", 'from="*,!*.example.org" KEY']


def write(path, text, key):
    """Another key comes last, since a file with none is refused."""
    line = key.export_public_key().decode().strip()
    contents = text.replace("KEY", line).encode(errors="surrogateescape")
    path.write_bytes(contents + b"\n" + new_key().export_public_key())
    return path


@pytest.mark.parametrize("text", LET_IN)
def test_these_get_in(tmp_path, text):
    key = new_key()
    assert AuthorizedKeys(write(tmp_path / "keys", text, key)).refusal(key.get_fingerprint(), HOST) is None


@pytest.mark.parametrize("text", KEPT_OUT + CANNOT_BE_HONOURED)
def test_these_are_kept_out(tmp_path, text):
    key = new_key()
    assert AuthorizedKeys(write(tmp_path / "keys", text, key)).refusal(key.get_fingerprint(), HOST)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "shift_jis"])
def test_how_the_file_was_saved_makes_no_difference(tmp_path, encoding):
    listed, expired = new_key(), new_key()
    first, second = (key.export_public_key().decode().strip() for key in (listed, expired))
    text = f'{first} André\'s 、 laptop\r\nexpiry-time="20000101" {second}\r\n'
    (tmp_path / "keys").write_bytes(text.encode(encoding, "ignore"))
    keys = AuthorizedKeys(tmp_path / "keys")
    assert keys.refusal(listed.get_fingerprint(), HOST) is None
    assert keys.refusal(expired.get_fingerprint(), HOST) == "line 2: it has expired"


def test_more_options_than_openssh_takes_keep_a_key_out(tmp_path):
    key, options = new_key(), ",".join(['permitopen="host:1"'] * 5000)
    assert "longer than" in AuthorizedKeys(write(tmp_path / "keys", f"{options} KEY", key)).refusal(
        key.get_fingerprint(), HOST
    )


def test_only_the_kinds_and_sizes_of_key_that_openssh_takes_get_in(tmp_path, caplog):
    def gets_in(key):
        return not AuthorizedKeys(write(tmp_path / "keys", "KEY", key)).refusal(key.get_fingerprint(), HOST)

    def rsa(bits):
        blob = String("ssh-rsa") + MPInt(65537) + MPInt(2**bits - 1)
        return asyncssh.public_key.decode_ssh_public_key(blob)

    assert [gets_in(rsa(bits)) for bits in (1023, 1024, 16384, 16385)] == [False, True, True, False]
    assert gets_in(asyncssh.generate_private_key("ecdsa-sha2-nistp384"))
    for kind in ("ssh-dss", "ssh-ed448", "ecdsa-sha2-1.3.132.0.10"):
        assert not gets_in(asyncssh.generate_private_key(kind))
        assert f"line 1, lets nobody in: keys of the type '{kind}'" in caplog.text


async def test_over_ssh_each_line_counts_for_itself_and_each_refusal_is_logged(tmp_path):
    friend, expired, authority, certified = (new_key() for _ in range(4))
    rsa, keys = asyncssh.generate_private_key("ssh-rsa", key_size=1024), tmp_path / "keys"
    lines = [
        b"\xef\xbb\xbf" + friend.export_public_key().strip() + " é\n".encode(),
        b"# \xe9\n",
        b"nonsense\n",
        b'expiry-time="20200101" ' + expired.export_public_key(),
        b"cert-authority " + authority.export_public_key(),
        rsa.export_public_key(),
    ]
    keys.write_bytes(b"".join(lines))
    certificate = authority.generate_user_certificate(certified, "id", principals=["someone"])
    (sha1,) = asyncssh.load_keypairs([rsa])
    sha1.sign = lambda data: rsa.sign(data, b"ssh-rsa")
    with Server(tmp_path, "--authorized-keys", keys) as server:
        for stranger in (new_key(), None, expired, authority, (certified, certificate), sha1):
            with pytest.raises(asyncssh.PermissionDenied):
                await server.connect(stranger)
        async with server.connect(rsa), server.visit(friend) as client:
            await client.wait_for("New game")
        keys.write_bytes(lines[-1])
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect(friend)
        keys.unlink()
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect(rsa)
    assert server.log.count("line 3, lets nobody in: it is not a public key") == 1
    assert f"{expired.get_fingerprint()}: line 4: it has expired" in server.log
    assert "cannot be read" in server.log


def test_a_file_with_no_key_is_refused_at_the_start(tmp_path):
    (tmp_path / "keys").write_text("not a key\n")
    refused = run(tmp_path, "serve", "--port", 0, "--authorized-keys", tmp_path / "keys")
    assert (refused.returncode, "one public key a line" in refused.stderr) == (2, True)
