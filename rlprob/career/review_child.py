"""The child process that reviews one match: a packed record in, a pickled answer out."""

import pickle
import sys

from rlprob.career.recent_reviews import FOR_THE_PODIUM, Podium, Reviewed
from rlprob.history.packing import unpack_record
from rlprob.pipeline.record import MatchRecord
from rlprob.review.card import podium_card
from rlprob.review.digest import digest_of
from rlprob.review.match_review import path_of, review_match
from rlprob.review.recap import recap_of


def review_here(record: MatchRecord) -> Reviewed:
    path = path_of(record)
    return Reviewed(review_match(record, path=path), path)


def _answer(record: MatchRecord) -> object:
    whole = review_here(record)
    if FOR_THE_PODIUM not in sys.argv:
        return whole
    review = whole.review
    card, recap = podium_card(review, record), recap_of(review, record)
    return Podium(card, recap, digest_of(record, review)), pickle.dumps(whole)


if __name__ == "__main__":
    pickle.dump(_answer(unpack_record(sys.stdin.buffer.read())), sys.stdout.buffer)
