"""A phone's page that is served on loopback."""

import socket

from rlprob.settings import Settings


def phone_settings(**changes):
    with socket.create_server(("127.0.0.2", 0)) as holder:
        port = holder.getsockname()[1]
    return Settings(**{"phone": True, "phone_port": port, "language": "en"} | changes)
