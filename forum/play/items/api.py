from msgspec import Struct

from forum.play.items.views import packs_in
from forum.play.posts.hindsight import AfterPost, view_after
from forum.web.api import call
from forum.web.refs import Ref
from rules.table.items.showing import ShownItem


class PackOut(Struct):
    character: str
    name: str
    items: list[ShownItem]


class ItemList(Struct):
    stash: list[ShownItem]
    packs: list[PackOut]


@call("GET", "/games/<game:game>/items")
def list_items(game: str, query: AfterPost) -> ItemList:
    """List the stash and the packs that you can see. Tags change them, in a post or as an action."""
    with view_after(game, query.post) as (seen, scene):
        stash, *packs = packs_in(seen, scene)
        return ItemList(
            stash.items, [PackOut(str(Ref(game, each.holder)), each.name, each.items) for each in packs]
        )
