from events.site import Site
from events.workers.tasks import Chore
from forum.notices.push.sending import Pusher


def chores(site: Site) -> list[Chore]:
    return [Chore("push", 2, Pusher(site).send_waiting)]
