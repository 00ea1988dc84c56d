from tests.rules.harness import ANN, BO, Game

YSOLDE = {
    "class-1-name": "Pirate",
    "class-1-value": 3,
    "class-2-name": "Cook",
    "class-2-value": 1,
    "descriptor-body": "Wiry",
    "descriptor-mind": "Patient",
    "edge-1-name": "Sea Legs",
    "flaw-1-name": "Greedy",
    "gear-1-name": "Cutlass",
    "gear-1-effect": "cutting",
    "gear-2-name": "Dirk",
    "gear-2-effect": "Cutting",
}


def table():
    game = Game("further")
    game.character(ANN, "Ysolde", YSOLDE)
    game.character(BO, "Pell", YSOLDE | {"class-1-name": "Sailor", "class-1-value": 1})
    game.npc("Brute", {"class-1-name": "Thug", "class-1-value": 2})
    return game
