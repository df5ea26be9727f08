"""What a further view can ask of the shell."""

import msgspec

from rivercross.puzzle import load
from rivercross.web.tables import compile_tables

START_WITH_A_FURTHER_VIEW = """async () => {
  const { App } = await import("page/app.js");
  const { default: play } = await import("page/play/view.js");
  const data = JSON.parse(document.getElementById("data").textContent);
  const further = () => ({ tab: "game.rules", element: document.createElement("div"), draw() {} });
  document.body.replaceChildren();
  window.app = new App(data, { play, further });
}"""


def test_a_view_sets_the_crossings_as_one_step_and_adds_a_puzzle(visit):
    game, farmer = visit(), load("farmer")
    game.page.evaluate(START_WITH_A_FURTHER_VIEW)
    game.click("cabbage", "Cross", "Rules")
    loads = [farmer.company(ids) for ids in (["farmer", "sheep"], ["farmer"])]
    game.page.evaluate("([a, b]) => app.setMoves([{ load: a, to: 1 }, { load: b, to: 0 }])", loads)
    game.click("Play")
    assert game.at(1) == ["sheep"]
    game.click("Undo")
    assert game.at(1) == ["cabbage", "farmer"]

    tables = msgspec.json.encode(compile_tables(load("puppy", seats=5))).decode()
    game.page.evaluate("(tables) => app.open(JSON.parse(tables))", tables)
    game.click("puppy")
    assert game.meters[0] == "Seats 2/5"
