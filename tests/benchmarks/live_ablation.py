"""What each group of features is worth, beside boosted trees on the same folds.

    python -m tests.benchmarks.live_ablation

Skill is as in the corpus's scorer, at every touch with the level unknown. To save time, each
fit is one network trained half as long, not the shipped four. Needs lightgbm.
"""

import dataclasses
from pathlib import Path

import lightgbm
import numpy as np

from rlprob.fitting.chance_net import Recipe, fit_chances
from rlprob.fitting.corpus import read_corpus
from rlprob.fitting.live_refit import COPIES, FOLDS, folds_of
from rlprob.forecast.chance import LATER, SOON
from rlprob.forecast.touch_features import GROUPS
from rlprob.learning.chance_fit import predict
from rlprob.learning.chance_rows import join, rows_of
from rlprob.learning.live_trials import log_losses
from rlprob.match.events import MODES

CORPUS = Path(__file__).parents[3] / "shared" / "data" / "matches.jsonl"
GROUP_OF = np.repeat(list(GROUPS), list(GROUPS.values()))
QUICK = Recipe(members=1, steps=3000)
TREES = {
    "objective": "binary",
    "learning_rate": 0.06,
    "min_data_in_leaf": 100,
    "feature_fraction": 0.3,
    "lambda_l2": 10,
    "max_bin": 63,
    "num_threads": 1,
    "verbose": -1,
}


def network(train):
    net = fit_chances(train, QUICK)
    return lambda rows: predict(net, rows)


def trees(train):
    train = train[train.at_touch]
    horizons = [
        [
            lightgbm.train(TREES | {"num_leaves": leaves}, lightgbm.Dataset(train.features, y), n)
            for y in train.scored(seconds).T.copy()
        ]
        for seconds, leaves, n in ((SOON, 24, 200), (LATER, 12, 100))
    ]
    return lambda rows: [np.stack([m.predict(rows.features) for m in h], 1) for h in horizons]


def skills(rows, chances, modes):
    """By horizon: over all modes, then in each."""
    table = []
    for predicted, seconds in zip(chances, (SOON, LATER), strict=True):
        base, scored = np.zeros((len(rows), 1)), rows.scored(seconds)
        groups = [modes == mode for mode in MODES if mode in modes]
        for group in groups:
            base[group] = scored[group].mean()
        ours, theirs = (log_losses(each, rows, seconds) for each in (predicted, base))
        table += [1 - ours[g].sum() / theirs[g].sum() for g in (slice(None), *groups)]
    return np.array(table)


def main():
    examples = read_corpus(CORPUS)
    rows = join([rows_of(example, n, COPIES) for n, example in enumerate(examples)])
    decided = np.array([example.winner is not None for example in examples])
    test = rows[rows.at_touch & decided[rows.match]]
    modes = np.array([example.info.mode for example in examples])[test.match]
    by_fold = np.array(folds_of(examples))

    def crossed(fit, without=("level",), folds=by_fold, held_out=range(FOLDS)):
        """Each horizon's chances for the test rows, from fits that left their matches out."""
        train = dataclasses.replace(rows, features=rows.features * ~np.isin(GROUP_OF, without))
        chances = np.zeros((2, len(test), 2))
        for fold in held_out:
            unseen = folds[test.match] == fold
            chances[:, unseen] = fit(train[folds[train.match] != fold])(test[unseen])
        return chances

    def show(name, values, sign=""):
        print(f"| {name} |", " | ".join(f"{value:{sign}.3f}" for value in values), "|", flush=True)

    chances = crossed(network)
    whole = skills(test, chances, modes)
    print("| | 3 s | 1v1 | 2v2 | 3v3 | 20 s | 1v1 | 2v2 | 3v3 |")
    show("one network", whole)
    show("boosted trees", skills(test, crossed(trees), modes))
    show("with the level", skills(test, crossed(network, ()), modes) - whole, "+")
    for group in [group for group in GROUPS if group != "level"]:
        without = crossed(network, ("level", group))
        show(f"without {group}", skills(test, without, modes) - whole, "+")

    sources = np.array([example.source for example in examples])
    largest = sorted(set(sources), key=lambda source: -decided[sources == source].sum())[:2]
    theirs = np.isin(sources[test.match], largest)
    by_source = crossed(network, folds=sources, held_out=largest)
    for name, said in (("by fold", chances), ("each left out whole", by_source)):
        show(f"two largest sources, {name}", skills(test[theirs], said[:, theirs], modes[theirs]))


if __name__ == "__main__":
    main()
