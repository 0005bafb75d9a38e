"""Between (time, event, payload) triples and what the game sends."""

import msgspec

from rlprob.game.framing import Envelope, Framer
from rlprob.game.messages import Message
from rlprob.recordings.recording import Recording, recording_line
from rlprob.simulator.game import frame


def decode(sent):
    framer = Framer()
    messages = [framer.message(Envelope(event, payload), t) for t, event, payload in sent]
    assert framer.skipped == 0
    return messages


def tcp_bytes(sent):
    return b"".join(frame(event, payload) for _, event, payload in sent)


def write_recording(path, sent):
    lines = (
        recording_line(t, event, msgspec.json.encode(data).decode()) for t, event, data in sent
    )
    path.write_bytes(b"".join(lines))
    return path


def read_recording(path):
    return [item for item in Recording(path) if isinstance(item, Message)]
