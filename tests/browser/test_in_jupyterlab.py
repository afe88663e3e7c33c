from lab import button
from playwright.sync_api import expect

WIDGETS = [
    "play()",
    "play(players.full_board)",
    "playground(lambda board: board.index(0))",
    'step_through("XXO/O.X/.O.")',
    "play_bigger(lambda board, me, lines: board.index(0))",
]


def test_an_unrun_lesson_shows_pictures_and_no_widget_error(open_notebook):
    page = open_notebook("05_forks", run=False)
    expect(page.locator(".jp-OutputArea img").nth(5)).to_be_attached()
    widths = page.locator(".jp-OutputArea img").evaluate_all("all => all.map(i => i.naturalWidth)")
    assert min(widths) > 100
    expect(page.locator(".jp-OutputArea table").first).to_be_attached()
    expect(page.locator(".jupyter-widgets")).to_have_count(0)
    assert "model not found" not in page.content()


def test_a_game_by_mouse_and_keyboard_with_undo(open_notebook):
    game = open_notebook("01_board").locator(".ttt-game")
    button(game, "A empty").click()
    expect(button(game, "E holds O")).to_be_visible()
    button(game, "B empty").press("Enter")
    expect(game.get_by_role("status")).to_contain_text("O played C: to block")
    expect(button(game, "B holds X")).to_be_focused()
    game.page.keyboard.press("Tab")
    game.page.keyboard.press("Tab")
    game.page.keyboard.press("Space")
    expect(game.get_by_role("status")).to_contain_text("O wins.")
    expect(game.locator(".ttt-won")).to_have_count(3)
    button(game, "Undo").click()
    expect(button(game, "D empty")).to_be_visible()
    expect(button(game, "G empty")).to_be_visible()


def test_fast_clicks_make_one_move_and_leave_other_boards_alone(open_notebook):
    games = open_notebook("widgets", cells=WIDGETS).locator(".ttt-game")
    two_people, computer = games.nth(0), games.nth(1)
    button(computer, "E empty").evaluate("cell => { for (let i = 0; i < 5; i++) cell.click(); }")
    button(two_people, "I empty").click()  # the kernel takes this after all five
    expect(two_people.get_by_role("status")).to_contain_text("X played I")
    expect(two_people.locator(".ttt-x, .ttt-o")).to_have_count(1)
    expect(computer.locator(".ttt-x")).to_have_count(1)
    expect(computer.locator(".ttt-o")).to_have_count(1)


def test_editing_a_board_changes_the_analysis(open_notebook):
    editor = open_notebook("widgets", cells=WIDGETS).locator(".ttt-playground")
    status = editor.get_by_role("status").first
    expect(status).to_contain_text("X to move. With best play, X wins.")
    button(editor, "B empty").click()
    expect(status).to_contain_text("O to move. With best play, it is a draw.")
    expect(editor.get_by_role("textbox")).to_have_value("0 1 2 0 0 0 1 0 0")
    editor.get_by_role("textbox").fill("XX.\nO..\n.O.")
    expect(editor).to_contain_text("X moves to C to win!")
    editor.get_by_role("tab", name="Game tree").click()
    expect(editor.get_by_alt_text("Tree of XX./O../.O.")).to_be_visible()
    button(editor, "Play on from here").click()
    button(editor.locator(".widget-tab-contents"), "C empty").click()
    expect(editor.get_by_role("status").last).to_contain_text("X played C")


def test_stepping_through_a_search(open_notebook):
    search = open_notebook("widgets", cells=WIDGETS).locator(".ttt-search")
    status = search.get_by_role("status")
    expect(status).to_contain_text("At the top: alpha = −1, beta = +1")
    for _ in range(15):
        button(search, "Next").click()
    expect(status).to_contain_text("After G: alpha = 0, beta = 0")
    expect(status).to_contain_text("Cut: X can already do as well elsewhere")
    expect(search.get_by_alt_text("G:≤ 0")).to_be_visible()
    button(search, "Back").click()
    expect(status).to_contain_text("After G, E:")


def test_playing_on_a_bigger_board(open_notebook):
    game = open_notebook("widgets", cells=WIDGETS).locator(".ttt-bigger")
    game.get_by_label("Columns").select_option("7")
    expect(game.locator(".ttt-cell")).to_have_count(35)
    button(game, "cell 20, row 2, column 6, empty").click()
    expect(button(game, "cell 20, row 2, column 6, holds X")).to_be_visible()
    expect(game.get_by_role("status")).to_contain_text("O played cell")
