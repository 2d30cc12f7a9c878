"""The app with no computer. In Taiwan at 100/20, 2 tai between two who do not deal is 140."""

import io
import json
import os
import shutil
import signal
from contextlib import suppress

import numpy as np
import segno
from PIL import Image
from playwright.sync_api import Error, expect

from sparrowtable.app.art.sample_photo import draw_photo
from sparrowtable.app.sensing.demo import draw_set
from sparrowtable.app.sensing.demo_panel import draw_panel
from sparrowtable.scoring import load_rules, parse_hand, parse_tiles
from sparrowtable.scoring.rulebook.house_code import house_code
from tests.app.browser import serious_faults
from tests.app.screens.moves import panels, points, win
from tests.app.web.moves import accept_the_tiles, photo_of, start_game
from tests.app.web.robot import PageRobot
from tests.vision.overhead import FAR, RIGHT, Overhead

HAND = "[777z] [234p] 345678m34s99s +5s"  # Red dragons: 1 tai.


def kill_browser(robot):
    processes = robot.page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    for process in processes["processInfo"]:
        with suppress(ProcessLookupError):
            os.kill(process["id"], signal.SIGKILL)
    with suppress(Error):
        robot.stop()


def test_an_evening_outlives_the_network_and_a_killed_browser(standalone, host, tmp_path):
    robot, asked = standalone, []
    robot.page.context.on("request", lambda request: asked.append(request.url))
    start_game(robot)
    robot.wait_until_complete()
    assert all(url.startswith((host.url, "blob:")) for url in asked)
    host.stop()
    win(robot, "Bo", "Cy", "2 tai", "Confirm")
    kill_browser(robot)

    robot.start()
    assert panels(robot) == points(0, 140, -140, 0)
    assert not serious_faults(robot.page)

    # Still offline: a video, and then a photo, each become a payment.
    robot.wait_until_complete()
    robot.film(draw_photo(parse_hand(HAND)))
    robot.tap("Camera", within="Cy")
    robot.wait(lambda: not robot.can_tap("Choose a photo"), seconds=120)
    accept_the_tiles(robot)
    robot.tap("Di", "Confirm")
    assert robot.session.state.points == (0, 140, -20, -120)
    kept = robot.store.photo(robot.session.id, robot.session.state.entry.id)
    assert Image.open(io.BytesIO(kept)).format == "JPEG"

    robot.film(draw_photo(parse_hand(HAND))[:40, :40])
    robot.tap("Camera", within="Ann")
    robot.upload("Choose a photo", photo_of(HAND, tmp_path / "hand.png"))
    accept_the_tiles(robot)
    robot.tap("Bo", "Confirm")
    assert robot.session.state.points == (120, 20, -20, -120)

    # It asks for a backup until one has been taken.
    robot.tap("More", "Finish the session", "All are paid")
    robot.wait()
    robot.tap("Back up everything")
    assert robot.saved_file().startswith(b"SQLite format 3")
    assert not robot.can_tap("Back up everything")
    robot.tap("History")
    robot.wait()
    robot.tap("Backup", "Export")
    (export := tmp_path / "export.json").write_bytes(robot.saved_file())
    assert "Ann" in json.dumps(json.loads(export.read_bytes()))
    robot.tap("Import")
    robot.upload("Choose a file", export)
    assert robot.sees("Sessions added or brought up to date: 0")


def test_one_page_writes_and_an_update_loses_nothing(standalone, host, tmp_path):
    first = standalone
    start_game(first)
    first.wait_until_complete()
    win(first, "Bo", "Cy", "2 tai", "Confirm")

    page = first.page.context.new_page()
    page.goto(host.url)
    page.get_by_role("button", name="Use it here").click()
    expect(first.page.locator("#notice")).to_contain_text("open on another page")
    second = PageRobot(page, host.url)
    assert panels(second) == points(0, 140, -140, 0)

    host.folder = shutil.copytree(host.folder, tmp_path / "newer")
    worker, version = (
        host.folder / "service-worker.js",
        json.loads((host.folder / "build.json").read_text())["version"],
    )
    worker.write_text(worker.read_text().replace(version, "newer"))
    page.evaluate("navigator.serviceWorker.ready.then(registration => registration.update()).then(() => {})")
    second.wait(
        lambda: page.evaluate("navigator.serviceWorker.ready.then(registration => !!registration.waiting)")
    )
    win(second, "Cy", "Di", "2 tai", "Confirm")
    first.restart()
    assert panels(first) == points(0, 140, 0, -140)
    builds = [name for name in first.page.evaluate("caches.keys()") if host.url in name]
    assert [name.split()[-1] for name in builds] == ["newer"]


def test_it_scans_rules_watches_a_win_and_reads_the_panel(standalone):
    """One han, 30 fu: the far seat pays the right seat 1,000."""
    robot, code = standalone, house_code(load_rules("riichi"), "Friday")
    robot.wait_until_complete()
    segno.make_qr(code).save(file := io.BytesIO(), kind="png", scale=8, border=10)
    robot.film(np.asarray(Image.open(file).convert("RGB")))
    start_game(robot, "Scan a code")
    assert robot.session.state.rules.name.say("en") == "Friday"

    table = Overhead().claim(RIGHT).go_round("9m1p9p1s2z3z").throw(FAR, "8s").lay_down(RIGHT)
    robot.film(table.pictures[-1])
    robot.tap("More", "Settings", "Camera", "Watch the table", "Turn it on", "Back", "Back")
    robot.wait(lambda: robot.sees("Bo wins on Cy's"), seconds=120)
    robot.tap("Confirm", "Watching", "Stop watching")
    assert robot.session.state.points == (25000, 26000, 24000, 25000)

    robot.film(draw_panel((26000, 24000, 25000, 25000)))  # It moves a stick, so all four show 25,000.
    robot.tap("More", "Compare with the table", "Ann")
    robot.wait(lambda: robot.sees("This seems not to have been paid: Bo"), seconds=120)


def test_it_learns_a_set_and_says_when_it_cannot_store(standalone):
    robot = standalone
    robot.wait_until_complete()
    rows = [*(f"123456789{suit}" for suit in "mps"), "1234567z", "12345678f"]
    robot.film(draw_set([parse_tiles(row) for row in rows]))
    robot.tap("Settings", "Camera", "Teach it our tiles", "Next")
    robot.wait(lambda: robot.sees("42 of 42") or not robot.can_tap("Choose a photo"), seconds=120)
    if robot.can_tap("Take it now"):
        robot.tap("Take it now")
    robot.tap("Teach 42 tiles")
    robot.wait()
    robot.restart()
    robot.wait_until_complete()
    robot.tap("Settings", "Camera")
    robot.wait()
    assert robot.sees("It has learned 42 of our tiles")

    (worker,) = (each for each in robot.page.workers if each.url.endswith("/worker.js"))
    worker.evaluate(
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }; 0"
    )
    robot.tap("Always")
    expect(robot.page.locator("#notice")).to_contain_text("could not store")
