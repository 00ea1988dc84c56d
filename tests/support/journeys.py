"""Steps that each system's browser journey takes."""

import re

from playwright.sync_api import expect


def fill(page, answers):
    for name, answer in answers.items():
        field = f"[name='f.{name}']"
        for fold in page.locator(f"details:not([open]):has({field}) > summary").all():
            fold.click()
        page.fill(field, str(answer))


def post(page, thread, text):
    page.goto(f"{thread}?page=last")
    before = (
        page.locator("article.post").last.get_attribute("id")
        if page.locator("article.post").count()
        else None
    )
    page.fill(".composer [name=text]", text)
    page.get_by_role("button", name="Post", exact=True).click()
    expect(page.locator(".composer [name=text]")).to_have_value("")
    expect(page.locator("article.post").last).not_to_have_attribute("id", before or "none")
    return page.locator("article.post").last


def offered(page, thread, verbs):
    """The first tag that the reply box offers with one of `verbs`."""
    page.goto(f"{thread}?page=last")
    tags = [button.get_attribute("value") for button in page.locator("[name=insert]").all()]
    return next((tag for verb in verbs for tag in tags if tag.startswith(f"[{verb}")), None)


def fight_to_the_end(thread, choices):
    """Each page takes the first of its verbs that is on offer, until the conflict is over."""
    for _ in range(60):
        for page, verbs in choices.items():
            if tag := offered(page, thread, verbs):
                post(page, thread, re.sub(r": [A-Z ]+\]", ": the gate opens]", tag))
            if page.locator(".conflict.over").count():
                return
    raise AssertionError("the conflict never ended")
