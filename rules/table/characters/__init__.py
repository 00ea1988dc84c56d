"""Who is in the game: new characters, approvals, NPCs and mobs."""
