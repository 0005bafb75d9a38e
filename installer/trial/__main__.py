"""Tries the installer and the portable zip in dist/ under Wine 10. It needs root, for a chroot."""

import argparse
import sys
import time
from collections.abc import Callable

from installer import desktop
from installer.tools import PORTABLE, SETUP, Failure, as_command, remove
from installer.trial import following, installing, showing
from installer.trial.pc import PC, PICTURES
from installer.trial.released import released_setup
from installer.trial.wine import Wine, make_chroot, require_root, run_isolated

Check = Callable[[PC], str | None]

CHECKS: tuple[Check, ...] = (
    installing.install,
    installing.foreign_folder,
    following.commands,
    following.libraries,
    showing.first_launch,
    showing.demo,
    showing.recording_on_overlay,
    showing.second_launch,
    showing.errors,
    following.recording,
    showing.review,
    following.orphan,
    following.watching,
    following.replay,
    following.browser_driver,
    following.game_setup,
    installing.portable,
    installing.upgrade,
    installing.upgrade_from_release,
    installing.uninstall,
)


def passes(check: Check, pc: PC) -> bool:
    began = time.monotonic()
    try:
        verdict, note = "ok", check(pc)
        pc.expect_clean_log()
    except (Failure, OSError, ValueError, LookupError) as fault:
        verdict, note = "FAILED", f"{type(fault).__name__}: {fault}\n{pc.complaints()}".strip()
        pc.picture(f"failed-{check.__name__}")
    pc.end_programs()
    seconds = time.monotonic() - began
    print(f"{verdict:6} {seconds:4.0f} s  {check.__name__}: {check.__doc__}", flush=True)
    if note:
        print(f"{'':15}{note}", flush=True)
    return verdict == "ok"


def try_out(names: list[str]) -> None:
    remove(PICTURES)
    with desktop.virtual_screen():
        pc = PC(Wine(make_chroot()))
        if not passes(CHECKS[0], pc):
            raise Failure("Nothing else can be tried without an install.")
        chosen = [check for check in CHECKS[1:] if check.__name__ in names or not names]
        failed = [check.__name__ for check in chosen if not passes(check, pc)]
    print(f"Look at the screenshots in {PICTURES}")
    if failed:
        raise Failure(f"Failed: {' '.join(failed)}")


def main() -> None:
    known = [check.__name__ for check in CHECKS]
    parser = argparse.ArgumentParser(prog="python -m installer.trial", description=__doc__)
    parser.add_argument("checks", nargs="*", help=f"only these, of: {', '.join(known)}")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.checks) - set(known):
        parser.error(f"no such check: {', '.join(unknown)}")
    if options.isolated:
        return try_out(options.checks)
    if not (SETUP.exists() and PORTABLE.exists()):
        raise Failure("There is nothing to try. Run `python -m installer.build` first.")
    require_root()
    if not options.checks or installing.upgrade_from_release.__name__ in options.checks:
        released_setup()  # now, as there is no network once isolated
    sys.exit(run_isolated("installer.trial", "--isolated", *options.checks))


if __name__ == "__main__":
    as_command(main)
