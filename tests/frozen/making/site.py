"""Plays a site until it holds every stored type and has a row in every table."""

import os
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from forum.app import create_app
from forum.hosting.running.startup import open_site
from tests.forum.notices.notifications.doing import mail_settings
from tests.forum.notices.notifications.mocks import mail_server, webhook_host
from tests.frozen.making.fifth import play_fifth
from tests.frozen.making.firan import play_firan
from tests.frozen.making.freeform import play_freeform
from tests.frozen.making.fursona import play_fursona
from tests.frozen.making.further import play_further
from tests.frozen.making.members import use_the_site
from tests.frozen.making.play import Play
from tests.frozen.making.story import play_story
from tests.support.people import Person
from tests.support.push import push_service
from tests.support.servers import environment

GM = "gale"
DAYS_PLAYED = 30
"""The clock is put back, so that deadlines can pass and yet no event lies in the future."""


@contextmanager
def played_site(data):
    with webhook_host() as channel, push_service() as pushes, mail_server() as box:
        env = environment(data, WEBHOOK_HOSTS=channel.origin, PUSH_HOSTS=pushes.origin) | mail_settings(box)
        with patch.dict(os.environ, env, clear=True), closing(open_site()) as site:
            clock = SimpleNamespace(now=int(time.time()) - DAYS_PLAYED * 86_400)
            with patch("events.view.time", SimpleNamespace(time=lambda: clock.now)):
                last = _play_games(create_app(site), clock)
            use_the_site(last, channel, pushes)
            yield site


def _play_games(app, clock):
    people = Person(app, GM, admin=True), Person(app, "ann"), Person(app, "bo")
    play_fursona(Play.begin(people, clock, "Rooftops", "fursona"))
    play_firan(Play.begin(people, clock, "The Gala", "firan"))
    play_further(Play.begin(people, clock, "The Galley", "further"))
    play_fifth(Play.begin(people, clock, "The Ford", "freeform", preset="5e"))
    play_freeform(last := Play.begin(people, clock, "The Salt Road", "freeform"))
    play_story(last)
    return last
