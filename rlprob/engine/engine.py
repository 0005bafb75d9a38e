"""The engine: it runs feeds through the pipeline on its own thread, and publishes snapshots."""

import contextlib
import logging
import sys
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from rlprob.engine.after_match import AfterMatch
from rlprob.engine.cast import Cast, Change
from rlprob.engine.dispatcher import Dispatcher
from rlprob.engine.feed import Feed, Idle, Item, Link
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.history_thread import HistoryThread
from rlprob.engine.live_upkeep import LiveUpkeep
from rlprob.engine.lobby_lookups import LobbyLookups
from rlprob.engine.mailbox import Mailbox
from rlprob.engine.options import RunOptions
from rlprob.engine.prematch_inputs import PrematchInputs
from rlprob.engine.publisher import Publisher
from rlprob.engine.reading_check import ReadingCheck
from rlprob.engine.series_file import SeriesFile
from rlprob.game.messages import Message
from rlprob.history.journal import Journal
from rlprob.home import Home
from rlprob.pipeline.current_match import CurrentMatch
from rlprob.pipeline.pipeline import Pipeline
from rlprob.pipeline.series_tracker import SeriesTracker
from rlprob.pipeline.snapshot import NO_MATCH, Snapshot
from rlprob.players.lookups import TRACKER_URL
from rlprob.recordings.recording import LobbyLine
from rlprob.settings import Settings
from rlprob.setup.log import GameLog, LogFacts
from rlprob.stream.phone.service import PhoneService
from rlprob.text import Text, say

# On Windows a wait does not see Ctrl+C. Elsewhere it misses only one that another thread caught.
_INTERRUPT_SECONDS = 0.5 if sys.platform == "win32" else 5.0

_log = logging.getLogger(__name__)


class Engine:
    """Reads each of `feeds` in turn, and calls its listeners from its own thread.

    Any thread may call it, and only `stop` and `wait` block. `log` is the running game's.
    """

    def __init__(
        self,
        home: Home,
        settings: Settings,
        feeds: Sequence[Feed],
        options: RunOptions,
        log: GameLog | None = None,
    ) -> None:
        self.home = home
        self.finished = threading.Event()
        self._settings, self._feeds, self._options = settings, feeds, options
        self._read_log: Callable[[], LogFacts] = log.read if log else LogFacts
        self._mailbox, self._publisher = Mailbox(self._report_failure), Publisher()
        self.phone = PhoneService(home, self._report_phone)
        self._publisher.subscribe(self.phone.show)
        self._history = HistoryThread(home, self._mailbox, self._publisher)
        read_log, again = self._read_log, self._forecast_again
        publisher, history = self._publisher, self._history
        self._inputs = PrematchInputs(home, options, read_log, publisher, history, again)
        self._lookups = LobbyLookups(home, options, self._mailbox, publisher, history, again)
        self._after_match = AfterMatch(home, options, read_log, self._mailbox, publisher, history)
        self._check = ReadingCheck(home, options, self._mailbox, publisher)
        self._series = SeriesTracker()
        self.cast = Cast(lambda change: self._mailbox.post(partial(self._change_series, change)))
        # These two are of the feed being read.
        self._dispatcher: Dispatcher | None = None
        self._upkeep: LiveUpkeep | None = None
        self._stopping = self._abandoning = False
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, name="engine", daemon=True)

    @property
    def snapshot(self) -> Snapshot:
        return self._publisher.snapshot

    @property
    def stream_url(self) -> str | None:
        return self._publisher.stream_url

    @property
    def stream_problem(self) -> Text | None:
        return self._publisher.stream_problem

    @property
    def live(self) -> bool:
        return self._options.live

    @property
    def skipped_messages(self) -> int:
        return sum(feed.skipped for feed in self._feeds)

    @property
    def unsaved(self) -> bool:
        """Whether a finished match has yet to reach the history."""
        return self._after_match.unsaved

    def recent_recording(self) -> list[bytes]:
        lobbies = self._upkeep.lobby_lines() if self._upkeep else []
        return lobbies + [line for feed in self._feeds for line in feed.recent_lines()]

    def subscribe(self, listener: Callable[[Snapshot], None]) -> None:
        self._publisher.subscribe(listener)

    def start(self) -> None:
        self._thread.start()

    def abandon(self) -> None:
        """Stop after the message in hand, without waiting."""
        self._abandoning = True
        self.request_stop()

    def request_stop(self) -> None:
        """Deal with what has already arrived, then stop. It does not wait."""
        self._stopping = True
        for feed in self._feeds:
            feed.stop()
        self._mailbox.wake()

    def stop(self) -> None:
        self.request_stop()
        if self._thread.ident is not None:
            self._thread.join()

    def wait(self) -> None:
        """Block until the engine has stopped, and raise what stopped it or lost a match."""
        while not self.finished.wait(_INTERRUPT_SECONDS):
            pass
        if self._error:
            raise self._error

    def apply_settings(self, settings: Settings) -> None:
        self._mailbox.post(partial(self._apply, settings))

    def end_session(self) -> None:
        self._mailbox.post(self._after_match.end_session)

    def history_changed(self) -> None:
        self._mailbox.post(self._after_match.history_changed)

    def retry_lookups(self) -> None:
        self._mailbox.post(self._lookups.retry)

    def retry_stream(self) -> None:
        self._mailbox.post(self._publisher.retry_stream)

    def dismiss_misreading(self) -> None:
        self._mailbox.post(self._check.dismiss)

    def show_sample(self, sample: Snapshot | None) -> None:
        self._mailbox.post(partial(self._publisher.show_sample, sample))

    def _run(self) -> None:
        try:
            with contextlib.ExitStack() as closing:
                closing.callback(self._publisher.serve_stream, None)
                closing.callback(self.phone.stop)
                closing.callback(self._check.close)
                closing.callback(self._history.close)
                closing.callback(self._after_match.close)
                closing.callback(self._lookups.use_tracker, None)
                self._series = self._open_series()
                self._apply(self._settings)
                if self._options.live:
                    self._follow_the_game(*self._feeds)
                else:
                    self._play_recordings()
        except Exception as error:
            self._error = error
        finally:
            self.finished.set()

    def _follow_the_game(self, feed: Feed) -> None:
        dispatcher = self._begin(feed)
        upkeep = self._upkeep = LiveUpkeep(
            dispatcher, self._inputs, self._after_match, self._read_log
        )
        if isinstance(feed, GameFeed):
            self._check.watch(feed, dispatcher.pipeline)
        self._mailbox.attempt(self._inputs.prepare)
        # For whatever the last run was closed too soon for.
        self._mailbox.attempt(partial(self._after_match.catch_up, learn=True))
        try:
            self._read(feed, dispatcher)
        finally:
            upkeep.save_progress()

    def _play_recordings(self) -> None:
        try:
            for feed in self._feeds:
                dispatcher = self._begin(feed)
                self._read(feed, dispatcher)
                if self._stopping:
                    return
                dispatcher.dispatch(dispatcher.pipeline.cut_off())
                if not dispatcher.saw_a_match:
                    self._publisher.update(status=NO_MATCH)
        finally:
            if self._options.save and not self._stopping:
                self._after_match.finish(lambda: self._stopping)
                self._mailbox.run_waiting()

    def _begin(self, feed: Feed) -> Dispatcher:
        live = self._options.live
        pipeline = Pipeline(
            "live" if live else "recording",
            feed.run_id,
            lambda _: time.time(),
            self._brief,
            sensitivity=self._options.sensitivity or self._settings.sensitivity,
            account=lambda: self._read_log().account,
            unfinished=Journal(self.home).resumable(time.time()) if live else None,
            series=self._series,
        )
        self._dispatcher = Dispatcher(
            pipeline, self._publisher, self._after_match, self._lookups, not live
        )
        self._dispatcher.show()
        return self._dispatcher

    def _read(self, feed: Feed, dispatcher: Dispatcher) -> None:
        with contextlib.closing(feed.read(self._mailbox.wake)) as items:
            for item in items:
                self._mailbox.attempt(partial(self._take, item, dispatcher))
                if isinstance(feed, GameFeed):
                    feed.still_until = dispatcher.pipeline.still_until
                if isinstance(item, Idle):
                    due = self._upkeep.seconds_to_next_tick if self._upkeep else item.seconds
                    self._mailbox.run_next(min(due, item.seconds))
                else:
                    self._mailbox.run_waiting()
                if self._abandoning:
                    return

    def _take(self, item: Item, dispatcher: Dispatcher) -> None:
        upkeep, pipeline = self._upkeep, dispatcher.pipeline
        match item:
            case Message():
                if upkeep:
                    upkeep.note_message(item)
                dispatcher.dispatch(pipeline.feed(item))
                if self._options.full_speed:  # or the match would be over before the first reply
                    self._lookups.wait(lambda: self._stopping)
            case LobbyLine():
                pipeline.add_recorded_lobby(item.match, item.lobby)
            case Link() if upkeep:
                upkeep.note_link(item.up)
            case Idle() if upkeep:
                upkeep.tick()
        self._check.follow(item)

    def _apply(self, settings: Settings) -> None:
        options, self._settings = self._options, settings
        if not options.live:
            settings = replace(settings, lookups=False, stream=False, phone=False)
        self.phone.apply(settings)
        self._publisher.serve_stream(
            options.stream_port or (settings.stream_port if settings.stream else None)
        )
        self._lookups.use_tracker(
            options.tracker_url or (TRACKER_URL if settings.lookups else None)
        )
        if self._series.set_hide_names(settings.hide_names):
            self._show_series()
        if dispatcher := self._dispatcher:
            sensitivity = options.sensitivity or settings.sensitivity
            dispatcher.dispatch(dispatcher.pipeline.set_sensitivity(sensitivity))

    def _open_series(self) -> SeriesTracker:
        options = self._options
        # Recordings that are only being stored are no part of tonight's series.
        if not (options.save and (options.live or options.best_of)):
            return SeriesTracker(time.time, best_of=options.best_of)
        file = SeriesFile(self.home, partial(self._publisher.notice, "series"))
        return SeriesTracker(time.time, file.load(), options.best_of, file.save)

    def _change_series(self, change: Change) -> None:
        change(self._series)
        self._show_series()

    def _show_series(self) -> None:
        if dispatcher := self._dispatcher:
            dispatcher.dispatch(dispatcher.pipeline.series_changed())

    def _brief(self, match: CurrentMatch) -> None:
        self._inputs.brief(match)
        self._lookups.look_up(match)

    def _forecast_again(self, match: CurrentMatch) -> None:
        if dispatcher := self._dispatcher:
            dispatcher.dispatch(dispatcher.pipeline.forecast_again(match))

    def _report_phone(self, problem: Text | None) -> None:
        self._mailbox.post(partial(self._publisher.notice, "phone", problem))

    def _report_failure(self, error: Exception) -> None:
        """Say that a step failed and carry on; but a recording can be played again, so stop."""
        if not self._options.live:
            raise error
        _log.error("A step of the engine failed", exc_info=error)
        text = say(
            "Something failed unexpectedly, and rlprob carries on. The log in {folder} says what.",
            folder=str(self.home.logs),
        )
        self._publisher.notice("engine", text)
