from rlprob.history.summary import Account
from rlprob.ui.history.look import Look
from rlprob.ui.history.page import account_options


def test_accounts_that_share_a_name_can_be_told_apart():
    names = {
        "Steam|76561198000001111|0": "Kite",
        "Steam|76561198000002222|0": "Kite",
        "Epic|abcdef|0": "Kite",
        "PS4|42|0": "Wren",
    }
    accounts = [Account(account, name, 1) for account, name in names.items()]
    shown = ["Kite (Steam …1111)", "Kite (Steam …2222)", "Kite (Epic)", "Wren"]
    assert account_options(Look(False, False), accounts) == list(zip(shown, names, strict=True))
