"""FURSONA, by Tachyon Feathertail (Jared Spurbeck). docs/fursona.md has the rules and the rulings."""
