"""Passing NPCs, reactions and colours, in a browser."""

from playwright.sync_api import expect

from events.game.state import COLOURS
from tests.support.browser import PHONE

# The lowest contrast between each colour and anything that it is drawn on.
CONTRASTS = """(colours) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const probe = document.body.appendChild(document.createElement("p"));
  function luminance(colour) {
    probe.style.color = colour;
    pen.fillStyle = getComputedStyle(probe).color;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((n) => ((n / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  }
  const whisper = "color-mix(in srgb, var(--secret) 10%, var(--paper))";
  return colours.flatMap((colour) => {
    probe.dataset.colour = colour;
    return ["var(--paper)", "var(--leaf)", "var(--tint)", whisper].map((ground) => {
      const pair = [luminance("var(--accent)"), luminance(ground)];
      return Math.max(...pair) / Math.min(...pair);
    });
  });
}"""


def test_a_gm_voices_a_passing_npc_and_a_player_reacts(table, seat):
    gale = seat(table.gale, viewport=PHONE)
    gale.goto(f"/threads/{table.thread}")
    gale.select_option("[name=voice]", label="A passing NPC…")
    gale.fill("[name=npc]", "Old  Tom")
    gale.fill(".composer [name=text]", '"Tuppence," he says. [roll 1d6]')
    gale.reload()
    expect(gale.locator("[name=npc]")).to_have_value("Old  Tom")
    gale.get_by_role("button", name="Post", exact=True).click()
    post = gale.locator("article.post")
    expect(post.locator(".speaker")).to_have_text("Old Tom")
    expect(post.locator(".speech")).to_have_text('"Tuppence,"')
    expect(post).not_to_contain_text("unsigned")
    assert len(table.rolls(table.ann)) == 1

    react, more = post.get_by_text("React", exact=True), post.get_by_label("More for this post")
    assert react.bounding_box()["y"] == more.bounding_box()["y"]
    react.click()
    post.get_by_role("button", name="Laugh").click()
    expect(post.get_by_role("button", name="Laugh gale")).to_have_attribute("aria-pressed", "true")
    table.ann.api("PUT", post.locator("button[form]").first.get_attribute("formaction") + "/laugh")
    gale.evaluate("dispatchEvent(new Event('online'))")
    post.get_by_role("button", name="Laugh gale, ann").click()
    expect(post.get_by_role("button", name="Laugh ann")).to_have_attribute("aria-pressed", "false")

    gale.context.set_offline(True)
    post.get_by_role("button", name="Laugh ann").click()
    expect(post.get_by_text("Not sent.")).to_be_visible()

    for scheme in ("light", "dark"):
        gale.emulate_media(color_scheme=scheme)
        assert min(gale.evaluate(CONTRASTS, COLOURS)) >= 4.5
