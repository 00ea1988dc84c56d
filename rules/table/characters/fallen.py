"""The NPCs that fights have left down, whom a GM's lists put aside."""

from rules.scene import Scene


def fallen_npcs(scene: Scene) -> set[int]:
    """One who is in a fight that is still going isn't among them. Only a GM is told of any."""
    system = scene.table.system
    npcs = {each.id for each in scene.table.active() if not each.player} if scene.sender.gm else set()
    down = {one for each in system.components for one in each.fallen(scene, npcs)} if npcs else set()
    running = (card for card in system.cards(scene) if not card.over) if down else ()
    return down - {each.character for card in running for side in card.sides for each in side.fighters}
