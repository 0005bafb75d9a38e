from rlprob.game.framing import Framer
from rlprob.game.recordings import read_recording
from rlprob.runtime.intake import Intake
from rlprob.runtime.pipeline import records_from
from rlprob.simulator.game import frame
from rlprob.simulator.matches import simulate_match


def test_a_backlog_drops_states_but_changes_no_event(tmp_path):
    framer, intake = Framer(), Intake()
    received = [
        (envelope, framer.message(envelope, t))
        for t, event, payload in simulate_match(3, states_per_second=10)
        for envelope in framer.feed(frame(event, payload))
    ]
    kept = intake.sift(received, backed_up=True)
    assert len(kept) < len(received) / 2
    (whole,) = records_from([message for _, message in received], started_at=1e9)
    (sifted,) = records_from(kept, started_at=1e9)
    assert sifted.events == whole.events

    (tmp_path / "recent.jsonl").write_bytes(b"".join(intake.recent_lines()))
    assert read_recording(tmp_path / "recent.jsonl") == kept
