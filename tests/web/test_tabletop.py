"""A tabletop session on the website, in two browsers."""

from playwright.sync_api import expect

from tests.support.browsers import BrowserTestCase
from tests.tabletop.cases import TabletopFixture
from tests.tabletop.dungeon import create_uvtt_file

TO_SCREEN = """([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(document.querySelector(".map svg").getScreenCTM());
  return [at.x, at.y];
}"""


def drag_mouse(tab, *points, release=True):
    """Drag through `points`, which are in map coordinates."""
    mouse = tab.page.mouse
    for index, point in enumerate(points):
        mouse.move(*tab.page.evaluate(TO_SCREEN, point), steps=4)
        tab.page.wait_for_timeout(60) if index else mouse.down()
    if release:
        mouse.up()


def click_point(tab, x, y):
    tab.page.mouse.click(*tab.page.evaluate(TO_SCREEN, (x, y)), delay=100)


def get_token(tab, name):
    return tab.page.locator(f'.tokens[aria-label="{name}"]')


def expect_token_position(tab, name, x, y):
    expect(get_token(tab, name)).to_have_attribute("transform", f"translate({x} {y})")


def upload_map(tab, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    tab.page.get_by_label("Upload a map").set_input_files(file)


class GameSessionTests(TabletopFixture, BrowserTestCase):
    def place_token(self, gm, name, x, y):
        gm.click("Token")
        drag_mouse(gm, (x, y))
        field = gm.page.get_by_label("Selection").get_by_label("Name")
        expect(field).to_have_value("Token")
        field.fill(name)
        field.press("Tab")
        expect_token_position(gm, name, x, y)

    def test_session_covers_upload_tokens_doors_combat_and_keys(self):
        gm = self.open_browser("gm")
        gm.click("Open a table: Tabletop", "Open it")
        upload_map(gm, "notes.uvtt", b"{}")
        gm.expect_text("resolution")
        upload_map(gm, "Crypt.dd2vtt", create_uvtt_file())
        gm.expect_text("Shown")
        gm.click("Invite")
        ann = self.open_browser("ann", gm.page.get_by_label("Invite link").input_value())
        gm.click("Done")
        ann.expect_text("no token to see with")

        self.place_token(gm, "Mira", 275, 275)
        gm.page.get_by_label("Selection").get_by_label("Player").select_option(label="ann")
        expect_token_position(ann, "Mira", 275, 275)
        notes = gm.page.get_by_label("Notes, for you alone")
        notes.fill("Owes the orc\n5 gold")
        notes.press("Tab")
        expect(notes).to_have_js_property("defaultValue", "Owes the orc\n5 gold")
        gm.click("Add to initiative")
        self.place_token(gm, "<b>Orc", 725, 225)
        gm.click("Add to initiative")
        gm.page.get_by_label("Hidden").uncheck()

        drag_mouse(ann, (275, 275), (425, 275), (600, 275), release=False)
        expect(get_token(gm, "Mira")).to_contain_class("blocked")
        ann.page.mouse.up()
        expect(get_token(gm, "Mira")).not_to_contain_class("blocked")
        self.assertLess(get_token(gm, "Mira").evaluate("t => t.transform.baseVal[0].matrix.e"), 500)
        self.assertNotIn("Orc", ann.page.content())
        ann.click("Door, closed")
        expect_token_position(ann, "<b>Orc", 725, 225)

        gm.page.get_by_label("Initiative of <b>Orc").fill("15")
        gm.page.keyboard.press("Tab")
        gm.click("Start")
        ann.expect_text("<b>Orc", ".lines [aria-current]")
        gm.click("Next turn")
        ann.expect_text("Mira", ".lines [aria-current]")
        ann.send_chat("Behind the door!")
        gm.expect_text("Behind the door!")
        ann.send_chat("/r 2d1kh+3 [Sword]")
        gm.expect_text("rolls Sword 2d1kh+3: [(1), 1] + 3 = 4")
        ann.click("Point")
        drag_mouse(ann, (600, 300), (700, 260))
        expect(gm.page.get_by_label("ann points")).to_be_visible()

        ann.click("Encounter+", "New address")
        path = ann.page.get_by_label("Address", exact=True).input_value().partition("/")[2]
        self.assertEqual(len(self.send_http_request(f"/{path}/api")[1]["map"]["tokens"]), 2)
        self.assertNotIn(path.removeprefix("t/"), ann.page.locator("#console").text_content())
        ann.click("Revoke ann 1")
        expect(ann.get_button("Revoke ann 1")).to_have_count(0)
        self.assertEqual(self.send_http_request(f"/{path}/api")[0], 404)
        ann.click("Done")

        gm.click("Door, open", "Close the door")
        expect(get_token(ann, "<b>Orc")).to_have_count(0)

    def test_paginated_view_stays_current_and_keyboard_moves_token(self):
        self.open_table()
        for _ in range(6):
            self.put_items("drawings", {"data": [100, 100] * 3000})
        cy = self.open_browser("cy", f"match/{self.match}")
        cy.click("Take a seat")
        cy.expect_text("Leave")
        self.put_items("drawings", *[{"data": [200, 200] * 2400}] * 2)
        self.put_items("tokens", {"id": "bob", "owner": 3, "x": 175})
        expect_token_position(cy, "Bob", 175, 75)
        expect(cy.page.locator(".drawings")).to_have_count(8)
        canvas = cy.page.get_by_role("group", name="Map")
        cy.click("Zoom in")
        expect(canvas).not_to_have_attribute("viewBox", "0 0 1000 600")
        cy.click("Fit the map")
        expect(canvas).to_have_attribute("viewBox", "0 0 1000 600")
        self.run_action(self.gm, "direct", do="focus", how={"x": 450, "y": 250})
        expect(canvas).to_have_attribute("viewBox", "-50 -50 1000 600")
        get_token(cy, "Bob").focus()
        for _ in range(4):
            cy.page.keyboard.press("ArrowDown")
        expect_token_position(cy, "Bob", 175, 275)
        drag_mouse(cy, (175, 275), (400, 100), release=False)
        expect_token_position(cy, "Bob", 400, 100)
        self.restart_server()
        expect_token_position(cy, "Bob", 175, 275)

    def test_zero_radius_torch_and_darkvision_light_nothing(self):
        self.open_table()
        self.put_items("maps", {"id": "cave", "losDaylight": 0})
        zero_radius = {"light": True, "lightRadiusMax": 0, "dark": True, "darkRadiusMax": 0}
        self.put_items("tokens", {"id": "bob", "vision": zero_radius})
        self.put_items("tokens", {"id": "ann", "vision": {"light": True}})
        cy = self.open_browser("cy", f"match/{self.match}")
        cy.click("Take a seat")
        cy.expect_text("Leave")
        expect(cy.page.locator("#night polygon")).to_have_count(1)


class InspectorTests(TabletopFixture, BrowserTestCase):
    """`self.gm` prepares the table, and transfers the host role to the browser `self.master`."""

    def setUp(self):
        super().setUp()
        self.open_table()
        self.master = self.open_browser("master", f"match/{self.match}")
        self.master.click("Take a seat")
        self.master.expect_text("Leave")
        self.inspector = self.master.page.get_by_label("Selection")

    def transfer_host(self):
        self.gm.expect_ok(f"{self.match} lobby.host", player="master")
        self.master.expect_text("Close the table")

    def get_player_view(self):
        """Return ann's view, once the server has handled all that the game master's page sent."""
        marker = f"marker {len(self.get_view(self.ann)['messages'])}"
        self.master.send_chat(marker)
        self.master.expect_text(marker, ".chat-log")
        return self.get_view(self.ann)

    def set_flag(self, label, is_checked):
        checkbox = self.inspector.get_by_label(label)
        checkbox.click(delay=100)
        # The attribute changes only when the server's update has been drawn.
        expect(checkbox).to_have_js_property("defaultChecked", is_checked)

    def test_selecting_door_does_not_open_it(self):
        self.run_action(self.gm, "door", id="door", state="locked")
        self.transfer_host()
        for y, door_type in [(250, "door"), (550, "secretDoor")]:
            click_point(self.master, 500, y)
            expect(self.inspector.get_by_label("Kind")).to_have_value(door_type)
        self.master.get_button("Door, locked").press("Enter")
        expect(self.inspector.get_by_label("State")).to_have_value("locked")
        self.get_player_view()
        self.assertNotIn("Orc", "".join(self.ann.transcript))
        self.master.get_button("Open the door").click(delay=100)
        self.assertIn("orc", self.get_player_view()["tokens"])

    def test_combatant_is_renamed_and_removed_with_its_token(self):
        self.put_items(
            "tokens", {"id": "spy", "name": "Assassin", "x": 375, "y": 375, "hidden": True}
        )
        self.put_items("combatants", {"id": "ann", "tokenId": "ann", "initiative": -1})
        self.transfer_host()
        click_point(self.master, 375, 375)
        self.master.click("Add to initiative")
        self.master.expect_text("Assassin", '[aria-label="Initiative"]')
        self.master.click("Start")
        self.inspector.get_by_label("Name").fill("Beggar")
        self.master.page.keyboard.press("Tab")
        expect_token_position(self.master, "Beggar", 375, 375)
        self.set_flag("Hidden", False)
        view = self.get_player_view()
        self.assertEqual(view["combatants"][view["combat"]["combatantId"]]["name"], "Beggar")
        self.assertNotIn("Assassin", "".join(self.ann.transcript))
        self.master.get_button("Remove").click(delay=100)
        self.assertEqual(self.get_player_view()["combat"].get("combatantId"), "ann")

    def test_torch_does_not_make_unowned_token_a_vision_source(self):
        self.put_items("tokens", {"id": "monk", "x": 875, "y": 475, "role": "friendly"})
        self.transfer_host()
        click_point(self.master, 875, 475)
        for label in ("Torch", "Darkvision"):
            self.set_flag(label, True)
            self.set_flag(label, False)
        self.get_player_view()
        self.assertNotIn("Orc", "".join(self.ann.transcript))
        for is_seeing in (True, False):
            self.set_flag("Sees for players", is_seeing)
            self.assertEqual("orc" in self.get_player_view()["tokens"], is_seeing)
        self.inspector.locator("[name=owner]").select_option(label="ann")
        self.assertIn("orc", self.get_player_view()["tokens"])

    def test_torch_of_hostile_token_is_visible_to_players(self):
        self.put_items("maps", {"id": "cave", "losDaylight": 0})
        self.put_items("tokens", {"id": "orc", "x": 375})
        self.transfer_host()
        light_polygons = self.open_browser("cy", f"match/{self.match}").page.locator(
            "#night polygon"
        )
        click_point(self.master, 375, 225)
        for is_lit in (True, False):
            self.set_flag("Torch", is_lit)
            expect(light_polygons).to_have_count(int(is_lit))
