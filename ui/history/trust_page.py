"""The page that answers "Can I trust it?"."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from rlprob.career.trust import Baseline, Comparison, Scorecard, Trust, read_trust
from rlprob.history.store import History
from rlprob.history.transfer import Progress
from rlprob.learning.live_store import Verdict, live_verdicts
from rlprob.learning.prematch_store import VARIANT_NAMES, ModelReport, model_report
from rlprob.match.events import MODES

from .. import formats
from ..i18n import tr
from ..widgets import Card, label
from .look import Ink, sign_ink
from .page import AccountPage, Context, mode_chooser
from .pane import stacked
from .parts import Cell, side_by_side, table
from .plots import CalibrationChart


@dataclass(frozen=True)
class _TrustFigures:
    trust: Trust
    prematch_models: list[ModelReport]
    live_verdicts: list[Verdict]


class TrustPage(AccountPage):
    def __init__(self, context: Context) -> None:
        self.mode = mode_chooser(self.reload)
        super().__init__(context, tr("Can I trust it?"), self.mode)

    def reload(self) -> None:
        home, mode = self.context.home, self.mode.value

        def read(history: History, account: str, progress: Progress) -> _TrustFigures:
            return _TrustFigures(
                read_trust(history, account, mode, progress),
                [model_report(history, account, each) for each in MODES if mode in (None, each)],
                live_verdicts(home, account),
            )

        self.load(read, self._build)

    def _build(self, figures: _TrustFigures) -> QWidget:
        key = tr(
            "If the forecast is honest, 70% comes true seven times in ten: each bar, a 90% range, "
            "should usually touch the dashed line. The Brier score is the mean squared error, so "
            "lower is better."
        )
        return stacked(
            label(key, "muted"),
            side_by_side(
                self._scorecard(tr("During the match"), figures.trust.live),
                self._scorecard(tr("At kickoff"), figures.trust.prematch),
            ),
            self._variants(figures.prematch_models),
            self._verdicts(figures.live_verdicts),
        )

    def _scorecard(self, title: str, scores: Scorecard | None) -> Card:
        if scores is None:
            text = tr(
                "Your own calibration plot appears after your first finished match, and takes a "
                "hundred or so to say much. Imported replays do not count."
            )
            return Card(title, text)
        look = self.look
        rows: list[Sequence[str | QWidget]] = [
            [
                Cell(look, "rlprob", bold=True),
                Cell(look, formats.number(scores.brier, 3), bold=True, figure=True),
            ],
            *map(self._comparison, scores.comparisons),
        ]
        axes = tr(
            "How often you won, for each forecast. {matches}.",
            matches=formats.matches(scores.matches),
        )
        return Card(title, axes).add(
            CalibrationChart(look, title, scores.bins),
            table(look, ("", tr("Brier"), tr("Verdict")), rows),
        )

    def _comparison(self, comparison: Comparison) -> Sequence[str | QWidget]:
        names: dict[Baseline, str] = {
            "coin": tr("A coin toss"),
            "mmr_only": tr("MMR alone"),
            "kickoff": tr("The kickoff forecast"),
            "score_and_clock": tr("Score and clock alone"),
        }
        gain = comparison.gain
        words = {1: tr("rlprob is better"), 0: tr("too close to call"), -1: tr("rlprob is worse")}
        ink: Ink = sign_ink(gain.sign) if gain else "muted"
        verdict = Cell(
            self.look, words[gain.sign] if gain else tr("too few matches"), ink, figure=True
        )
        if gain:
            limits = formats.range_90(partial(formats.signed, digits=3), -gain.high, -gain.low)
            verdict.setToolTip(limits)
        return [names[comparison.baseline], formats.number(comparison.brier, 3), verdict]

    def _variants(self, models: Sequence[ModelReport]) -> Card:
        rows: list[Sequence[str | QWidget]] = []
        for model in models:
            why = tr(model.verdict)
            if model.comparison:
                scores = "  ·  ".join(
                    f"{tr(VARIANT_NAMES[each.variant])} {formats.number(each.log_loss, 3)}"
                    for each in model.comparison
                )
                why += "\n" + tr("Log loss, lower is better: {scores}", scores=scores)
            rows.append(
                [
                    Cell(self.look, model.mode, bold=True),
                    Cell(self.look, f"✓ {tr(VARIANT_NAMES[model.variant])}", "good"),
                    label(why, "warning" if model.problem else "muted"),
                ]
            )
        return Card(tr("The model used at kickoff")).add(table(self.look, (), rows, wide=2))

    def _verdicts(self, verdicts: Sequence[Verdict]) -> Card:
        rows = [self._verdict(tr(each.title), each.used, tr(each.why)) for each in verdicts]
        note = tr("A part is used only once it has beaten the simpler model on unseen matches.")
        return Card(tr("The live model's parts"), note).add(table(self.look, (), rows, wide=2))

    def _verdict(self, title: str, used: bool, why: str) -> Sequence[str | QWidget]:
        state = f"✓ {tr('In use')}" if used else f"– {tr('Not used')}"
        return [
            Cell(self.look, title, bold=used),
            Cell(self.look, state, "good" if used else "muted"),
            label(why, "muted"),
        ]
