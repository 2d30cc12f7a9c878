"""Phones at a served table. In Taiwan at 100/20, 2 tai between two who do not deal is 140."""

import io
from urllib.parse import urlsplit

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.app.browser import serious_faults
from tests.app.screens.moves import panels, points, win
from tests.app.web.moves import accept_the_tiles, photo_of, start_game


def test_two_people_confirming_one_win_pay_it_once_and_everyone_follows(table, join):
    start_game(table)
    bo, watcher = join("Bo"), join("Only watch")
    assert bo.can_tap("Win", within="Bo") and not bo.can_tap("Win", within="Cy")
    assert not any(map(watcher.can_tap, ("Win", "Draw", "Undo", "More")))
    for screen in (table, bo):
        win(screen, "Bo", "Cy", "2 tai")
    bo.tap("Confirm")
    table.tap("Confirm")
    assert table.sees("That cannot be done") and table.sees("The last entry")
    watcher.wait(lambda: panels(watcher) == points(0, 140, -140, 0))
    assert table.session.state.points == (0, 140, -140, 0)
    assert (bo.flaws(), serious_faults(bo.page)) == ([], [])


def test_a_phone_records_a_win_from_a_photo_and_keeps_the_picture(table, join, tmp_path):
    start_game(table)
    bo = join("Bo")
    bo.tap("Camera")
    assert bo.sees("Take a photo of the hand") and not bo.can_tap("Settings")
    (junk := tmp_path / "notes.jpg").write_text("no picture")
    bo.upload("Choose a photo", junk)
    assert bo.sees("'notes.jpg' is not a JPEG") and not bo.sees("/")
    bo.tap("OK")
    bo.upload("Choose a photo", photo_of("[777z] [234p] 345678m34s99s +5s", tmp_path / "hand.jpg"))
    accept_the_tiles(bo)
    bo.tap("Cy", "Confirm")  # Red dragons: 1 tai.
    assert panels(bo) == points(0, 120, -120, 0)
    bo.tap("Sheet", "Settle up", "Picture")
    bo.wait()
    bo.tap("Save the picture")
    assert Image.open(io.BytesIO(bo.saved_file())).width > 500


def test_a_hidden_choice_reaches_only_its_own_phone(table, join):
    start_game(table, "By region › Sichuan › Chengdu, blood battle")
    ann, bo = join("Ann"), join("Bo")
    ann.tap("Void suit", "Bamboo")
    assert ann.sees("No Bamboo")
    for other in (bo, table):
        other.page.reload()
        other.settle()
        assert "No Bamboo" not in other.page.content()


def test_the_host_sees_who_has_joined_and_turns_them_out(server, table, join):
    start_game(table)
    bo, cy = join("Bo"), join("Cy")
    assert not join().can_tap("Bo")
    table.tap("More", "Share this table")
    assert table.sees("127.0.0.1", within="Bo") and table.sees("Spectator")
    shown = np.asarray(Image.open(io.BytesIO(table.page.screenshot())).convert("L"))
    assert cv2.QRCodeDetectorAruco().detectAndDecode(shown)[0] == server.guest_url

    own_address = bo.page.url
    table.tap("Turn out", within="Bo")
    expect(bo.page.locator("#notice")).to_contain_text("no longer works")
    assert [bo.page.request.get(url).status for url in (own_address, server.guest_url)] == [404, 404]
    cy.tap("Sheet")
    assert join(url=table.texts("Link")[0]).can_tap("Bo")


def test_a_phone_that_loses_the_network_says_so_and_comes_back_where_it_was(server, table, join):
    start_game(table)
    bo = join("Bo")
    win(bo, "Bo", "Cy", "2 tai")
    bo.page.context.set_offline(True)
    expect(bo.page.locator("#notice")).to_contain_text("connection to the table is lost", timeout=20_000)
    bo.page.context.set_offline(False)
    expect(bo.page.locator("#notice")).to_be_empty(timeout=20_000)
    bo.page.goto(server.guest_url)
    bo.settle()
    bo.tap("Confirm")
    assert panels(bo) == points(0, 140, -140, 0)


def test_the_tables_screen_finds_a_restarted_computer_by_itself(server, table):
    start_game(table)
    server.stop()
    expect(table.page.locator("#notice")).to_contain_text("is lost", timeout=20_000)
    server.start(urlsplit(server.url).port)
    expect(table.page.locator("#notice")).to_be_empty(timeout=20_000)
    table.wait(lambda: table.can_tap("Win", within="Ann"))


def test_a_phone_speaks_its_own_language_and_follows_its_player(table, join):
    start_game(table)
    bo = join("Bo", locale="zh-HK")
    assert bo.can_tap("胡牌", within="Bo") and bo.page.get_attribute("html", "lang") == "zh-Hant"
    table.tap("More", "Two seats were mixed up", "Bo", "Di", "Confirm")
    bo.wait(lambda: list(panels(bo)) == ["Ann", "Di", "Cy", "Bo"])
    assert bo.can_tap("胡牌", within="Bo") and not bo.can_tap("胡牌", within="Di")


def test_an_uploaded_house_file_cannot_read_one_of_the_computers(table, tmp_path):
    (private := tmp_path / "private.toml").write_text('extends = "taiwan"\nbase = 4321')
    (sent := tmp_path / "sent.toml").write_text(f"extends = '{private}'")
    table.tap("New session", "Other rules", "From a file")
    table.upload("Choose a file", sent)
    assert table.sees("has no rule set")
    table.tap("OK", "From a file")
    table.upload("Choose a file", private)
    assert table.sees("4,321") or table.sees("4321")


def test_names_stay_text(table):
    names = ["<img src=x onerror=a()>", '"><b>Bo</b>', "{{7*7}}&amp;", "Di"]
    start_game(table, names=names)
    assert set(panels(table)) == set(names)
    assert table.page.locator("b, img[src=x]").count() == 0


def test_it_is_a_real_page(table):
    page = table.page
    page.get_by_role("button", name="New session").press("Enter")
    page.get_by_role("button", name="Name", exact=True).click()
    field = page.get_by_role("dialog").get_by_role("textbox", name="Name")
    expect(field).to_be_focused()

    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ㄚ", "selectionStart": 1, "selectionEnd": 1})
    table.settle()
    keyboard.send("Input.insertText", {"text": "阿嬤"})
    table.settle()
    expect(field).to_have_value("阿嬤")
    page.keyboard.press("Enter")
    table.settle()
    assert table.can_tap("阿嬤")

    (guest := page.get_by_role("button", name="Guest", exact=True)).press("Space")
    table.settle()
    assert table.can_tap("Guest 1")
    expect(guest).to_be_focused()

    page.go_back()
    table.wait(lambda: table.can_tap("Score a photo"))
