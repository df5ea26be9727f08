"""The workshop, used as a person does."""

import json
import tomllib
from decimal import Decimal

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from rivercross import load, solve
from rivercross.cli import main
from rivercross.web.export import game_html
from web.driver import Driver
from web.test_access import TRAP


@pytest.fixture
def shop(visit, server):
    game = visit(server)
    game.click("Workshop")
    return game


def field(game, label):
    return game.page.get_by_label(label, exact=True)


def says(game, words):
    expect(game.page.get_by_role("status")).to_contain_text(words, timeout=15_000)


def add_character(game, name):
    game.click("Add a character")
    field(game, "Name (character)").fill(name)
    game.page.keyboard.press("Tab")


def start_from(game, title):
    field(game, "Puzzle to start from").select_option(label=title)
    game.click("Start from it")


def open_file(game, name, data):
    with game.page.expect_file_chooser() as chooser:
        game.click("Open a file")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def download(game, button, folder):
    with game.page.expect_download() as started:
        game.click(button)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def saved_content(game, folder):
    return tomllib.loads(download(game, "Download TOML", folder).read_text("utf-8"), parse_float=Decimal)


def test_the_farmer_is_built_from_nothing_changed_played_and_downloaded(shop, visit, tmp_path):
    says(shop, "Add a character to begin.")
    for name in ("farmer", "wolf", "sheep", "cabbage"):
        add_character(shop, name)
    field(shop, "Rower").select_option("farmer")
    for number, (threat, victim) in enumerate([("wolf", "sheep"), ("sheep", "cabbage")], 1):
        shop.click("Add a rule")
        for role, id in [("Victim", victim), ("Threat", threat), ("Guard", "farmer")]:
            field(shop, f"{role} (Rule {number})").select_option(id)
    says(shop, "Solvable in 7 crossings, with 2 best plans.")
    expect(field(shop, "Emoji (wolf)")).to_have_value("🐺")
    assert shop.violations() == []

    field(shop, "How many (wolf)").fill("2")
    says(shop, "Unsolvable.")
    says(shop, "It can be done with 3 seats")
    field(shop, "Seats").fill("3")
    says(shop, "Solvable in 5 crossings")
    file, page = download(shop, "Download TOML", tmp_path), download(shop, "Download game", tmp_path)
    assert (
        json.loads(CliRunner().invoke(main, ["solve", str(file), "--format", "json"]).output)["crossings"]
        == 5
    )

    shop.click("Try it")
    says(shop, "Choose who gets into the boat")
    for game in (shop, visit(page.as_uri())):
        for move in solve(load(file)).plan.moves:
            game.make(load(file), move)
        assert game.status == "You won in 5 crossings, the best possible!"


def test_an_error_stands_beside_its_field(shop):
    start_from(shop, "Farmer, wolf, sheep and cabbage")
    field(shop, "How many (sheep)").fill("many")
    says(shop, "This must be a whole number, 1 or more.")
    expect(shop.page.locator("[aria-invalid]")).to_have_accessible_name("How many (sheep)")
    expect(shop.page.locator("li:has([aria-invalid]) #problem")).to_contain_text("whole number")
    expect(shop.button("Try it")).to_be_disabled()
    assert shop.violations() == []
    shop.click("Undo")
    says(shop, "Solvable in 7")
    field(shop, "Most weight").fill("100")
    says(shop, "needs a weight")
    expect(field(shop, "Weight (farmer)")).to_be_visible()


def test_the_text_and_the_form_edit_one_draft(shop):
    start_from(shop, "Missionaries and cannibals")
    says(shop, "Solvable in 11 crossings, with 4 best plans.")
    shop.click("File")
    text = field(shop, "File").input_value()
    field(shop, "File").fill(text + "seats 3")
    says(shop, f"line {text.count('\n') + 1}")
    assert shop.violations() == []
    field(shop, "File").fill(text.replace("seats = 2", "seats = 3"))
    says(shop, "Solvable in 5")
    shop.click("Form")
    expect(field(shop, "Seats")).to_have_value("3")


def test_the_form_keeps_exact_numbers_and_what_it_does_not_show(shop, tmp_path):
    content = {
        "places": ["here", "there"],
        "boat": {"max_weight": Decimal("0.30000000000000000001"), "rowers": "anyone", "goal": "there"},
        "characters": {
            "z": {"name": {"en": "zed", "zh-Hant": "乙"}, "code": "Q", "aliases": ["x"], "weight": 0},
            "__proto__": {"weight": Decimal("0.1")},
        },
        "limit": 2**70 + 1,
    }
    open_file(shop, "odd.toml", ("\ufeff" + load(content).to_toml().replace("\n", "\r\n")).encode())
    says(shop, "Solvable in 1 crossing,")
    field(shop, "Title").fill(TRAP)
    saved = saved_content(shop, tmp_path)
    assert (saved, list(saved["characters"])) == ({**content, "title": TRAP}, ["z", "__proto__"])
    assert (tmp_path / "odd.toml").exists()
    shop.click("Try it")
    expect(shop.page.locator("h1")).to_have_text(TRAP)


def test_rules_follow_a_new_name_and_go_with_a_character(shop, tmp_path):
    content = load("couples").to_dict()
    content["rules"].append({"forbid": "Husband2 and wife > 3", "says": "No."})
    open_file(shop, "mine.json", json.dumps(content).encode())
    field(shop, "Name (husband)").fill("and")
    shop.page.keyboard.press("Tab")
    says(shop, "Solvable in 11 crossings, with 486")
    rules = saved_content(shop, tmp_path)["rules"]
    assert (rules[0]["unless"], rules[1]["forbid"]) == ("own and_2", "and_22 and wife > 3")
    shop.click("Remove Rule 2", "Remove and")
    says(shop, "Solvable in 3")
    assert "rules" not in saved_content(shop, tmp_path)


def test_couples_are_made_with_a_group(shop):
    for name, group in [("husband", "a new group"), ("wife", "group")]:
        add_character(shop, name)
        shop.page.locator("summary").last.click()
        field(shop, f"Numbered group, like couples ({name})").select_option(label=group)
    field(shop, "How many (wife)").fill("3")
    shop.click("Add a rule")
    for role, id in [("Victim", "wife"), ("Threat", "husband"), ("Guard", "own husband")]:
        field(shop, f"{role} (Rule 1)").select_option(id)
    says(shop, "Solvable in 11 crossings, with 486 best plans.")


def test_a_file_that_is_not_text_leaves_the_draft_alone(shop):
    add_character(shop, "fox")
    says(shop, "Solvable")
    for data, cause in [("狼".encode("gbk"), "not UTF-8"), (b" " * 2**21, "at most 1 MB")]:
        open_file(shop, "bad.toml", data)
        says(shop, cause)
    expect(field(shop, "Name (fox)")).to_be_visible()


def test_a_draft_survives_a_stopped_server_and_a_reload(shop):
    add_character(shop, "fox")
    says(shop, "Solvable in 1 ")
    shop.page.evaluate("() => { window.online = fetch; fetch = () => Promise.reject(new TypeError()); }")
    field(shop, "How many (fox)").fill("3")
    says(shop, "Your draft is kept.")
    shop.page.evaluate("() => { fetch = online; }")
    says(shop, "Solvable in 3 ")
    shop.page.evaluate("() => { fetch = () => Promise.reject(new TypeError()); }")
    field(shop, "How many (fox)").fill("4")
    shop.page.reload()
    says(shop, "Solvable in 5 ")


@pytest.mark.parametrize(
    ("stored", "verdict"),
    [
        (
            {"name": "a", "text": '[boat]\nseats=1\nrowers="a"\n[characters]\na={}', "content": None},
            "Solvable",
        ),
        (
            {
                "text": None,
                "content": {"boat": {"seats": {"#": "1"}, "rowers": "a"}, "characters": {"a": {}}},
            },
            "Solvable",
        ),
        ({"name": 3, "content": {"characters": {"a": None}, "rules": 5}}, "Add a character"),
    ],
)
def test_a_stored_draft_of_version_1_opens(visit, server, stored, verdict):
    game = visit(server, before=f"localStorage['rivercross.v1.draft'] = {json.dumps(json.dumps(stored))}")
    game.click("Workshop")
    says(game, verdict)


def test_a_new_puzzle_is_played_and_its_link_survives_a_reload(shop):
    shop.click("Puzzles", "New puzzle: easy", "Step")
    title, moves = shop.page.title(), shop.moves
    shop.page.reload()
    says(shop, "Arrived")
    assert (shop.page.title(), shop.moves) == (title, moves)


def test_tabs_share_one_draft(shop):
    other = Driver(shop.page.context.new_page())
    other.page.goto(shop.page.url)
    add_character(shop, "fox")
    says(shop, "Solvable in 1 ")
    other.click("Workshop")
    field(other, "How many (fox)").fill("3")
    says(shop, "Solvable in 3 ")
    shop.page.reload()
    says(shop, "Solvable in 3 ")


def test_a_built_in_is_reworded(shop, tmp_path):
    start_from(shop, "Farmer, wolf, sheep and cabbage")
    field(shop, "Story").fill("")
    field(shop, "Name (wolf)").fill("dog")
    shop.page.keyboard.press("Tab")
    field(shop, "Puzzle to start from").press("ArrowDown")
    saved = saved_content(shop, tmp_path)
    assert ("story" in saved, saved["rules"][0]["says"]["en"]) == (False, "The dog eats the sheep.")
    assert saved["characters"]["dog"]["emoji"] != "🐺"


def test_a_file_with_an_error_is_shown_whatever_the_case_of_its_keys(shop):
    open_file(shop, "a.toml", b'[Boat]\nSeats = 2\nrowers = "zz"\n[Characters]\nfox = { Count = 2 }')
    expect(field(shop, "How many (fox)")).to_have_value("2")
    field(shop, "Rower").select_option("fox")
    says(shop, "Solvable in 1 ")


def test_a_game_that_is_ready_late_does_not_interrupt_typing(shop):
    start_from(shop, "Farmer, wolf, sheep and cabbage")
    says(shop, "Solvable")
    held = []
    shop.page.route("**/api/tables", lambda route: held.append(route))
    shop.click("Try it")
    says(shop, "Getting it ready")
    field(shop, "Seats").fill("3")
    says(shop, "Solvable in 3")
    with shop.page.expect_request_finished():
        held[0].continue_()
    field(shop, "Seats").fill("4")
    says(shop, "Solvable in 1")


def test_the_verdict_follows_the_language(shop):
    start_from(shop, "Farmer, wolf, sheep and cabbage")
    field(shop, "Language").select_option("zh-Hant")
    says(shop, "有解，最少7趟，共有 2 個最佳方案。")
    expect(field(shop, "名字（農夫）")).to_have_value("農夫")


def test_an_exported_page_has_no_workshop():
    assert "page/workshop" not in game_html([load("puppy")])
