"""The trainer's child process, telling a trial of its work."""

from rlprob.learning import worker
from tests.support.survival.reporting import report


def report_once_needed(step, prepare):
    """The worker imports only what an order needs, and so must we."""
    run = getattr(worker, step)

    def prepared(*arguments):
        prepare()
        return run(*arguments)

    setattr(worker, step, prepared)


def report_learning():
    from rlprob.learning import live_update, prematch_training

    report(prematch_training, "train_prematch", "pre-match training")
    report(live_update, "update_live_model", "live model update")
    report(live_update, "trials_from", "personal trial")


def report_reviews():
    from rlprob.career import catch_up

    report(catch_up, "digest_or_none", "catch-up review")


if __name__ == "__main__":
    report(worker, "back_up", "backup")
    report_once_needed("learn", report_learning)
    report_once_needed("review", report_reviews)
    worker.main()
