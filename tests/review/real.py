"""The corpus, reviewed once for all the tests that need it."""

import functools

from rlprob.fitting.corpus import read_corpus
from rlprob.fitting.rating import every_seat
from rlprob.review.match_review import review_match


@functools.cache
def reviewed_corpus(shared):
    corpus = read_corpus(shared / "data" / "matches.jsonl")
    return corpus, [review_match(match.record) for match in corpus]


@functools.cache
def real_performances(shared):
    return [
        seat
        for match, review in zip(*reviewed_corpus(shared), strict=True)
        if match.fair
        for seat in every_seat(match.record, review)
    ]
