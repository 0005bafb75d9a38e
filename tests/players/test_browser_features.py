import psutil
import pytest
from playwright.sync_api import sync_playwright

from rlprob.players import browser_features
from rlprob.players.browser_child import launch_options
from rlprob.players.installed import installed_browsers

SWITCH = "--disable-features="


@pytest.mark.slow
@pytest.mark.skipif(not installed_browsers(), reason="needs Edge, Chrome or Chromium")
def test_the_switch_that_the_browser_obeys_has_playwrights_features_and_ours():
    options = launch_options("127.0.0.1")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browsers()[0], **options)
        listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        main = next(each["id"] for each in listed if each["type"] == "browser")
        words = " ".join(psutil.Process(main).cmdline()).split()
    *earlier, obeyed = (set(w.removeprefix(SWITCH).split(",")) for w in words if SWITCH in w)
    assert earlier[-1] < obeyed
    assert "InitialWebUI" in obeyed


@pytest.mark.parametrize("driver", ["moved.js", "py.typed"])
def test_a_list_that_cannot_be_read_is_not_replaced(monkeypatch, driver):
    monkeypatch.setattr(browser_features, "_DRIVER", driver)
    assert not any(SWITCH in argument for argument in launch_options("127.0.0.1")["args"])
