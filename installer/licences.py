"""Gathering the licence of everything that is shipped."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution
from pathlib import Path

from installer.tools import PROJECT, Failure, files_in

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|sboms", re.IGNORECASE)
_CONDA_PARTS = (
    *("python", "bzip2", "libexpat", "libffi", "liblzma", "libsqlite", "libzlib", "openssl"),
    "vc14_runtime",
)
_PUBLIC_DOMAIN = "blessing"  # SQLite's
_GNU_TEXTS = Path("/usr/share/common-licenses")
_PREFACE = """\
rlprob includes the software listed below. Each one's terms are in the folder of its name.

Qt, PySide6 and Shiboken are used unmodified, under the GNU LGPL version 3. You may replace them:
they are ordinary files in runtime\\Lib\\site-packages. Their source is at
https://download.qt.io/archive/qt/ and https://download.qt.io/official_releases/QtForPython/, and
the notices of the code inside Qt are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.

Node.js is part of playwright, and OpenBLAS is part of numpy and scipy.

"""


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    terms: str
    texts: dict[str, bytes]


def collect(conda: Path, site: Path, folder: Path) -> None:
    lines = []
    for part in sorted([*_conda_parts(conda), *wheel_parts(site)], key=lambda p: p.name.lower()):
        if not part.texts and part.terms != _PUBLIC_DOMAIN:
            raise Failure(f"{part.name} comes with no licence text, so it cannot be shipped.")
        for name, text in part.texts.items():
            (folder / part.name).mkdir(parents=True, exist_ok=True)
            (folder / part.name / name).write_bytes(text)
        terms = "public domain" if part.terms == _PUBLIC_DOMAIN else part.terms
        lines.append(f"{part.name} {part.version}: {terms}\n")
    (folder / "README.txt").write_text(_PREFACE + "".join(lines), "utf-8", newline="\r\n")
    shutil.copy(PROJECT / "LICENSE", folder / "rlprob.txt")


def _conda_parts(conda: Path) -> Iterator[Part]:
    for path in conda.glob("conda-meta/*.json"):
        record = json.loads(path.read_bytes())
        if record["name"] in _CONDA_PARTS:
            source = Path(record["extracted_package_dir"], "info", "licenses")
            texts = {file.name: file.read_bytes() for file in files_in(source)}
            yield Part(record["name"], record["version"], record["license"], texts)


def wheel_parts(site: Path) -> Iterator[Part]:
    for info in site.glob("*.dist-info"):
        wheel = Distribution.at(info)
        about = dict(wheel.metadata.json)
        terms = str(about.get("license_expression") or about.get("license") or "")
        if not 0 < len(terms) < 80:
            terms = "see its folder"
        texts = {
            "-".join(file.parts[1:]).removeprefix("licenses-"): (site / file).read_bytes()
            for file in wheel.files or ()
            if _LICENCE_FILE.search(str(file)) and (site / file).is_file()
        }
        if terms.startswith("LGPL-3.0"):  # Qt's wheels hold only the commercial terms
            terms, texts = "LGPL-3.0-only", _gnu_texts()
        elif terms == "MIT" and not any("licen" in name.lower() for name in texts):
            texts["LICENSE"] = _mit_text(str(about.get("author") or about["author_email"]))
        yield Part(wheel.name, wheel.version, terms, texts)


def _gnu_texts() -> dict[str, bytes]:
    try:
        return {f"{name}.txt": (_GNU_TEXTS / name).read_bytes() for name in ("LGPL-3", "GPL-3")}
    except OSError as error:
        raise Failure(f"Qt's licence is read from Debian's base-files: {error}") from error


def _mit_text(author: str) -> bytes:
    ours = (PROJECT / "LICENSE").read_text(encoding="utf-8")
    return re.sub(r"(?m)^Copyright .*", lambda _: f"Copyright (c) {author}", ours).encode()
