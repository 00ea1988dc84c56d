"""An actor exported from Foundry's dnd5e system, from version 1 to version 6."""
