from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.people import Person
from tests.support.servers import serving


def test_an_admin_sees_that_no_worker_runs_and_which_game_waits(app, table, env, tabs):
    Person(app, "root", admin=True)
    with serving(env, "serve", "--no-worker", "--processes", "1") as server:
        page = tabs(server.url, "root", viewport=DESKTOP)
        page.goto("/admin")
        page.get_by_role("link", name="Health").click()
        expect(page.get_by_role("main")).to_contain_text("No worker is running")
        page.set_viewport_size(PHONE)
        expect(page.get_by_role("listitem").filter(has_text=table.game).first).to_be_visible()
        assert_accessible(page)
