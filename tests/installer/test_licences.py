import pytest

from installer.licences import collect
from installer.tools import Failure


def install(site, name, terms, files):
    info = site / f"{name}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(
        f"Name: {name}\nVersion: 1.0\nAuthor: Its makers\nLicense: {terms}\n"
    )
    (info / "RECORD").write_text("".join(f"{file},,\n" for file in files))
    for file in files:
        (site / file).parent.mkdir(parents=True, exist_ok=True)
        (site / file).write_text(f"the text of {file}")


def test_the_terms_of_code_inside_a_package_are_gathered_too(tmp_path):
    files = ("driver-1.0.dist-info/licenses/LICENSE", "driver/node/LICENSE", "driver/run.py")
    install(tmp_path / "site", "driver", "Apache-2.0", files)
    collect(tmp_path, tmp_path / "site", tmp_path / "out")
    texts = {path.read_text() for path in (tmp_path / "out" / "driver").iterdir()}
    assert texts == {f"the text of {file}" for file in files[:2]}
    assert "driver 1.0: Apache-2.0" in (tmp_path / "out" / "README.txt").read_text()


def test_a_package_that_only_names_the_mit_licence_gets_its_text(tmp_path):
    install(tmp_path / "site", "parser", "MIT", ["parser/run.py"])
    collect(tmp_path, tmp_path / "site", tmp_path / "out")
    text = (tmp_path / "out" / "parser" / "LICENSE").read_text()
    assert "Copyright (c) Its makers" in text and "rlprob" not in text


def test_a_package_with_no_text_stops_the_build(tmp_path):
    install(tmp_path / "site", "secret", "Proprietary", ["secret/run.py"])
    with pytest.raises(Failure, match="secret comes with no licence text"):
        collect(tmp_path, tmp_path / "site", tmp_path / "out")
