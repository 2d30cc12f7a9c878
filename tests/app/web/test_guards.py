"""What a served table refuses. The tests are its only clients, on loopback."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from sparrowtable.app.web.company import MOST_GUESTS
from sparrowtable.app.web.guards import REQUESTS_AT_ONCE, Allowance
from sparrowtable.app.web.server import LARGEST_PHOTO, MESSAGES_AT_ONCE
from sparrowtable.app.web.sharing import TableSharing
from tests.app.screens.moves import panels, points, sit_down
from tests.app.web.robot import Server


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LC_ALL", "C.UTF-8")
        server = Server(tmp_path_factory.mktemp("served") / "data", "--demo")
    yield server
    server.stop()


def request(url, method="GET", body=None, **headers):
    address = urlsplit(url)
    with closing(HTTPConnection(address.netloc, timeout=30)) as connection:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, f"{address.path}?{address.query}", body, headers)
        answer = connection.getresponse()
        answer.text = answer.read().decode(errors="replace")
        return answer


def open_socket(url, **options):
    return connect(f"{url.replace('http', 'ws', 1)}socket", proxy=None, max_size=None, **options)


def parting(line):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            line.recv(30)
    return closed.value.rcvd


def own_address(invitation):
    with open_socket(invitation) as line:
        return f"http://{urlsplit(invitation).netloc}{parting(line).reason}"


def elements(node):
    yield node[1]
    for child in node[2] if isinstance(node[2], list) else ():
        yield from elements(child)


class Talker:
    def __init__(self, line):
        self.line, self.said = line, 0
        self.say("window", 400, 800)

    def say(self, *message):
        self.line.send(json.dumps(message))
        self.said, self.text, heard = self.said + 1, "", 0
        while heard < self.said:  # A screen may also redraw itself unasked.
            if isinstance(text := self.line.recv(30), bytes):
                continue
            frame = json.loads(text)
            self.text, heard = self.text + text, frame["heard"]
            (top,) = (each for each in frame["layers"] if each["role"] == "top")
            if top["root"]:
                self.shown = list(elements(top["root"]))

    def key(self, label):
        return next(
            (e["data-key"] for e in self.shown if e.get("data-label") == label and "data-key" in e), None
        )

    def tap(self, *labels):
        for label in labels:
            self.say("tap", self.key(label))


def test_nothing_listens_until_sharing_is_turned_on(robot):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(address) == 0

    robot.stage.sharing = TableSharing(robot.stage, robot.stage.painter, share=False, port=address[1])
    sit_down(robot, "taiwan")
    robot.tap("More", "Share this table")
    assert not is_listening()
    robot.tap("Start sharing")
    assert request(robot.texts("Link")[0]).status == 200
    robot.tap("Stop sharing")
    robot.wait(lambda: not is_listening())


def test_without_the_key_nothing_is_readable(demo):
    root = f"http://{urlsplit(demo.url).netloc}/"
    paths = ("", "art/app/192.png", "wrong/", "wrong/page.css", "%E9%8D%B5/", "wrong/art/tile/1m.webp")
    assert {request(root + path).status for path in paths} == {404}
    with open_socket(root + "wrong/") as line:
        assert parting(line).code == 4001


@pytest.mark.parametrize("path", ["../server.py", "..%2Fserver.py", "/etc/hostname", "table-screen.key"])
def test_the_key_opens_no_file_of_the_computers(demo, path):
    assert request(demo.url + path).status == 404


def test_other_sites_and_names_are_refused(demo):
    assert request(demo.url, Host="elsewhere.example").status == 400
    assert request(demo.url, Origin="http://elsewhere.example").status == 403
    with pytest.raises(InvalidStatus):
        open_socket(demo.url, origin="http://elsewhere.example")
    policy = request(demo.url).getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    "message",
    [
        "{",
        "[]",
        '["window", NaN, 1]',
        '["tap"]',
        '["eval", "1"]',
        b"bytes",
        "[" * 9000,
        json.dumps(["keys", "a" * 20_000]),
    ],
    ids=range(8),
)
def test_a_message_that_no_page_sends_ends_only_that_connection(demo, message):
    with open_socket(demo.url) as line:
        line.send(message)
        assert parting(line).code in (1008, 1009)
    with open_socket(demo.url) as line:
        assert Talker(line).key("Sheet")


def test_a_flood_of_messages_is_cut_off(demo):
    with open_socket(demo.url) as line, pytest.raises(ConnectionClosed):
        for _message in range(50 * MESSAGES_AT_ONCE):
            line.send('["shown"]')
        while True:
            line.recv(30)


def test_an_allowance_comes_back_with_time():
    now = 0
    allowance = Allowance(3, 2, lambda: now)
    assert [allowance.take() for _ in range(4)] == [True, True, True, False]
    now = 1
    assert [allowance.take() for _ in range(3)] == [True, True, False]


def test_too_many_requests_and_too_many_phones_are_refused(server):
    with ExitStack() as lines:
        for _guest in range(MOST_GUESTS):
            Talker(lines.enter_context(open_socket(own_address(server.guest_url))))
        with open_socket(server.guest_url) as line:
            assert parting(line).code == 4002
    root = f"http://{urlsplit(server.url).netloc}/"
    assert any(request(root).status == 429 for _request in range(20 * REQUESTS_AT_ONCE))


def test_an_upload_must_be_asked_for_and_within_the_limit(demo):
    address = own_address(demo.guest_url)
    with open_socket(address) as line:
        phone = Talker(line)
        assert request(f"{address}upload?key=1&name=a.jpg", "POST", b"x").status == 409
        phone.say(
            "tap",
            next(each["data-key"] for each in phone.shown if "data-key" in each and "data-label" in each),
        )
        phone.tap("Camera")
        upload = f"{address}upload?key={next(e['data-key'] for e in phone.shown if e.get('type') == 'file')}"
        assert request(upload, "POST", Content_Length=str(LARGEST_PHOTO + 1)).status == 413
    # A phone may drop its connection while it takes the photo.
    assert request(f"{upload}&name=../../escaped.jpg", "POST", b"x").status == 204
    assert request(f"{demo.guest_url}upload", "POST", b"x").status == 404


def test_only_the_tables_screen_moves_the_table_and_none_reaches_its_settings(demo):
    with open_socket(demo.url) as own, open_socket(own_address(demo.guest_url)) as guests:
        table, phone = Talker(own), Talker(guests)
        phone.tap("Only watch")
        for _try in range(150):  # The simulated devices may still be connecting.
            if "art/icon/link" in table.text:
                break
            time.sleep(0.2)
            table.say("window", 400, 800)
        assert "art/icon/link" in table.text and "art/icon/link" not in phone.text
        for key in [each["data-key"] for each in table.shown if "data-key" in each]:
            phone.say("tap", key)
            assert "Lift" not in phone.text and "Settings" not in phone.text
        table.tap("More", "Settings")
        assert "--set-up" in table.text and str(demo.folder) not in table.text
        assert not table.key("Camera") and not table.key("Table and dice")
        table.say("back")


@pytest.mark.window
def test_a_phone_records_a_win_at_the_tablets_own_window(robot):
    robot.stage.sharing = sharing = TableSharing(robot.stage, robot.stage.painter, share=False)
    sit_down(robot, "taiwan")
    robot.tap("More", "Share this table", "Start sharing", "Back")

    def on_the_phone():
        with open_socket(own_address(sharing.link)) as line:
            Talker(line).tap("Bo", "Win", "Cy", "2 tai", "Confirm")

    with ThreadPoolExecutor() as phone:
        robot.wait((done := phone.submit(on_the_phone)).done)
    done.result()
    assert panels(robot) == points(0, 140, -140, 0)
