from msgspec import Struct

from events.projections.story import STORY
from events.reading.threads import find_post
from forum.play.reactions.reactions import Reactions, react, read_reactions
from forum.web.api import call
from forum.web.context import actor, view_game
from forum.web.refs import Ref


class ReactionOut(Struct):
    name: str
    members: list[str]
    mine: bool


class ReactionList(Struct):
    reactions: list[ReactionOut]


@call("GET", "/posts/<ref:post>/reactions")
def list_reactions(post: Ref) -> ReactionList:
    """List the reactions to a post, and who gave each."""
    with view_game(post.game, STORY) as seen:
        found = read_reactions(seen, [find_post(seen, post.number)]).get(post.number, Reactions())
    return ReactionList([ReactionOut(each.name, list(each.members), each.mine) for each in found.given])


@call("PUT", "/posts/<ref:post>/reactions/<code:name>")
def add_reaction(post: Ref, name: str) -> ReactionList:
    """React to a post with love, laugh, gasp, cry or bravo. Nobody is notified."""
    react(actor(post.game), post.number, name, on=True)
    return list_reactions(post)


@call("DELETE", "/posts/<ref:post>/reactions/<code:name>")
def remove_reaction(post: Ref, name: str) -> ReactionList:
    """Take your reaction back."""
    react(actor(post.game), post.number, name, on=False)
    return list_reactions(post)
