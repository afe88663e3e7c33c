from lab import button
from playwright.sync_api import expect

from tictactoe.views import save_page


def test_a_friend_plays_it_to_the_end_on_a_phone_and_by_keyboard(browser, tmp_path):
    name = "<img src=x> & Zoë"
    save_page(tmp_path / "a.html", lambda board, me: board.index(0), name)
    phone = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "offline": True}
    page, asked_for = browser.browser.new_context(**phone).new_page(), []
    page.on("request", lambda request: asked_for.append(request.url))
    page.goto((tmp_path / "a.html").as_uri())
    status = page.get_by_role("status")
    expect(page.get_by_role("heading")).to_have_text(f"Tic-tac-toe, by {name}")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    for cell in ("E empty", "E holds X", "A holds O", "C empty", "G empty", "I empty"):
        button(page, cell).tap()
    expect(status).to_have_text("You win.")
    expect(page.locator(".won")).to_have_count(3)
    expect(button(page, "I empty")).to_be_visible()
    button(page, "New game: it starts").press("Enter")
    expect(status).to_have_text("It played A. Your move, as O.")
    for key in ("ArrowDown", "ArrowDown", "Enter", "f"):
        page.keyboard.press(key)
    expect(status).to_have_text("It played C. It wins.")
    expect(button(page, "H holds O")).to_be_visible()
    button(page, "New game: you start").click()
    for key in "BEDGI":
        page.keyboard.press(key)
    expect(status).to_have_text("It is a draw.")
    assert len(asked_for) == 1
