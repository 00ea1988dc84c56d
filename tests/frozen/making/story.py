"""What a log holds besides the rules: edits, pictures, the wiki, an import, calls, keys and witnesses."""

import os

from events.log.hashing import commit_nonce
from events.writing.origins import start_origin
from tests.support.cast import upload
from tests.support.exports import chat, imported
from tests.support.maps import map_picture
from tests.support.signers import Signer, text

AVRAE = {"embeds": [{"title": "Keya makes an Initiative check!", "description": "1d20 (11) + 1 = `12`"}]}


def play_story(play):
    """It goes on with the game of `play_freeform`."""
    _posts(play)
    _pictures(play)
    _wiki(play)
    _calls(play)
    imported(play, chat(("Keya", "I draw my sword."), ("Avrae", "", AVRAE)))
    start_origin(play.site, play.game, "restore")
    _witnessed_rolls(play)


def _posts(play):
    told = play.ann.post(play.thread, "The key is under the mat.", character=1)["id"]
    play.ann.api("PATCH", f"/posts/{told}", text="[whisper bo]The key is under the mat.[/whisper]")
    play.bo.api("DELETE", f"/posts/{play.bo.post(play.thread, 'Wrong thread.')['id']}")
    play.gale.api("PATCH", play.home, colour="teal", public=True, recruiting=True)
    play.ann.api("PUT", f"/characters/{play.game}-1/colour", colour="purple")


def _pictures(play):
    upload(play, play.ann, portrait_of=1)
    play.ann.post(play.thread, f"![A teal square]({upload(play, play.ann)['url']})")
    bearing = {"Authorization": f"Bearer {play.gale.token}"}
    banner = play.gale.app.test_client().put(f"/api{play.home}/banner", data=map_picture(), headers=bearing)
    assert banner.status_code < 300, banner.text


def _wiki(play):
    lore = "A toll road. [whisper ann]The toll is a lie.[/whisper]"
    page = play.gale.api("POST", f"{play.home}/pages", title="The Salt Road", text=lore)["id"]
    play.gale.api("PUT", f"/pages/{page}/text", text=f"{lore} It floods in spring.")


def _calls(play):
    call = play.gale.api("POST", f"/threads/{play.thread}/calls", characters=[1, 2], tag="[roll Stealth]")
    path = f"{play.home}/calls/{call['number']}"
    play.ann.api("POST", f"{path}/answer", character=1)
    play.clock.now += 2 * 86_400
    play.gale.api("POST", f"{path}/nudge")
    play.gale.api("DELETE", path)


def _witnessed_rolls(play):
    def declare(tag, **how):
        nonce = os.urandom(32)
        post = play.ann.post(play.thread, tag, commitment=text(commit_nonce(nonce)), **how)
        return post["rolls"][0]["number"], text(nonce)

    def step(person, roll, name, **body):
        person.api("POST", f"{play.home}/rolls/{roll}/{name}", **body)

    ann, bo, gale = (Signer(person, play.game).added() for person in (play.ann, play.bo, play.gale))
    assert ann.judge(Signer(play.ann, play.game).added(), True).status_code < 300

    roll, nonce = declare("[roll 1d20]", witnessed=True)
    bo.witness(roll, os.urandom(32))
    step(play.ann, roll, "open", nonce=nonce)

    roll, nonce = declare("[roll 1d12]", witnessed=True)
    step(play.gale, roll, "waive")
    step(play.ann, roll, "open", nonce=nonce)

    roll, _ = declare("[roll 1d10]")
    step(play.gale, roll, "pass-on")
    bo.witness(roll, os.urandom(32))

    roll, _ = declare("[draw]")
    step(play.gale, roll, "void")
    declare("[roll 1d8: still to fall]")
    for signer in (ann, bo, gale):
        signer.sign_all()
