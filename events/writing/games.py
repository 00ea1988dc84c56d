"""Opens a game and sets its options."""

import secrets
from base64 import b32encode
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace

from events.errors import KeyReused
from events.game.changes import GameOpened, MemberSeated, OptionsSet
from events.game.reader import Reader
from events.game.state import Member, Options
from events.projections.builds import add_build
from events.projections.registry import PROJECTIONS
from events.site import Site
from events.store.database import insert_new
from events.store.tables import games
from events.view import GameView
from events.writing.clashes import changes
from events.writing.colours import colour_named
from events.writing.limits import line, paragraphs
from events.writing.presets import begin_rules, require_presets
from events.writing.writer import Actor, Writer, command
from rules.audience import TABLE
from rules.freeform.presets.catalogue import shipped_file
from rules.refusal import Refused
from rules.registry import SYSTEMS

LONGEST_ABOUT = 2000
SWITCHES = ("public", "earlier_public", "recruiting", "archived", "witness_gms")
_LABELS = {"name": "Name", "about": "What is it about?", "colour": "Colour"}


def new_origin(game: str) -> str:
    return f"rollbook/{game}/{secrets.token_hex(8)}"


def open_game(
    site: Site,
    account: str,
    gm_name: str,
    name: str,
    system: str,
    about: str = "",
    key: str = "",
    preset: str = "",
) -> str:
    """Makes a private game with the account as its GM, and gives its id."""
    name, about = line(name, "A game's name"), paragraphs(about, "A game's description", LONGEST_ABOUT)
    system = system.strip().lower()
    if system not in SYSTEMS:
        raise Refused(f"There is no such system. Choose from {', '.join(SYSTEMS)}.")
    if preset := preset.strip():
        require_presets(SYSTEMS[system])
    preset_file = preset and shipped_file(preset)
    # The id follows from the key, so that a repeated request finds the game that it made.
    seed = sha256(f"{account}/{key}".encode()).digest() if key else secrets.token_bytes(32)
    game = b32encode(seed).decode().lower()[:10]

    def decide(writer: Writer) -> None:
        if writer.position or writer.system.key != system:
            raise KeyReused
        writer.append(
            "change",
            GameOpened(TABLE, system, new_origin(game), site.signer.public, writer.system.revision),
            MemberSeated(TABLE, 1, Member(1, account, writer.store_text(gm_name, TABLE), "gm")),
            OptionsSet(TABLE, 1, Options(writer.store_text(name, TABLE), writer.store_text(about, TABLE))),
        )
        writer.reader = Reader(writer.state, 1)
        begin_rules(writer, preset_file)

    with site.database.write() as con:
        add_empty_log(con, game, system)
    Actor(site, game, account, key).write(
        ["open_game", name, system, about, *[preset] * bool(preset)], decide
    )
    return game


def add_empty_log(con: sa.Connection, game: str, system: str) -> bool:
    """False if the game is there already. A log with no events has no members, so nobody can see it."""
    empty = {"id": game, "system": system, "size": 0, "frontier": b"", "last": b"", "epoch": 0, "due": None}
    if not insert_new(con, games, empty):
        return False
    for projection in PROJECTIONS.values():
        add_build(con, game, projection, "live")
    return True


def settings_of(view: GameView) -> dict[str, Any]:
    options = view.state.game.options
    switches = {name: getattr(options, name) for name in SWITCHES if name != "earlier_public"}
    switches["earlier_public"] = options.public and not options.public_from
    return {"name": view.name, "about": view.spell(options.about), "colour": options.colour, **switches}


@command
def set_options(
    writer: Writer,
    /,
    name: str | None = None,
    about: str | None = None,
    version: str = "",
    colour: str | None = None,
    **switches: bool,
) -> None:
    """Changes what is given. `switches` are among `SWITCHES`."""
    writer.require_gm()
    given = {"name": name, "about": about, "colour": colour and colour_named(colour), **switches}
    changed = changes(version, given, settings_of(writer), _LABELS)
    if "name" in changed:
        changed["name"] = writer.store_text(line(changed["name"], "A game's name"), TABLE)
    if "about" in changed:
        about = paragraphs(changed["about"], "A game's description", LONGEST_ABOUT)
        changed["about"] = writer.store_text(about, TABLE)
    before, earlier_public = writer.state.game.options, changed.pop("earlier_public", None)
    options = replace(before, **changed)
    options = replace(options, public_from=_public_from(writer, options, earlier_public))
    if options != before:
        writer.append("change", OptionsSet(TABLE, writer.reader.member, options))


def _public_from(writer: Writer, options: Options, earlier_public: bool | None) -> int:
    """What was written for a private game stays with its members, unless a GM says otherwise."""
    before = writer.state.game.options
    if earlier_public and not options.public:
        raise Refused("This game is private, so its earlier writing can't be opened. Make it public first.")
    if earlier_public or not options.public:
        return 0
    return before.public_from if before.public and earlier_public is None else writer.position
