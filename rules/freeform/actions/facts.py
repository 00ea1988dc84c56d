"""What happens to a strike. What its readers can work out is logged apart from what a hidden sheet does."""

from msgspec.structs import replace

from rules.audience import Audience
from rules.freeform.actions.strike import MOST_STRIKES, STRIKES, Strike
from rules.freeform.presets.formula import uses
from rules.freeform.presets.preset import preset_of
from rules.freeform.rolls.bands import Test, margin_of
from rules.moves import Entry, Fact, Verdict
from rules.state import Table
from rules.texts import Name, Phrase
from rules.wording import listed


class StrikesKept(Fact, frozen=True, tag="strikes-kept/1"):
    """They are new, or a save or a ruling has changed their dice."""

    partition = STRIKES
    strikes: tuple[Strike, ...]

    def changed(self, held: dict[int, Strike]) -> dict[int, Strike]:
        new = {strike.id: strike for strike in self.strikes}
        every = sorted({**held, **new}.items())
        waiting = [id for id, each in every if each.save and not (each.save.fallen or each.void)]
        kept = {*new, *waiting[-MOST_STRIKES:], *(id for id, _ in every[-MOST_STRIKES:])}
        return {id: strike for id, strike in every if id in kept}


class StrikeDecided(Fact, frozen=True, tag="strike-decided/1"):
    """It has only the names of bands. The amount follows from them and from the dice."""

    partition = STRIKES
    id: int
    attack: Name = ""
    save: Name = ""
    ruled: bool = False

    def changed(self, held: dict[int, Strike]) -> dict[int, Strike]:
        old = held[self.id]
        attack, save = (
            old.attack and replace(old.attack, band=self.attack),
            old.save and replace(old.save, band=self.save),
        )
        return {**held, self.id: replace(old, attack=attack, save=save)}

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        strike, preset = STRIKES.of(after, to)[self.id], preset_of(after)
        who, amount, (attack, save) = after.name(strike.target), _amount(after, strike), strike.bands(preset)
        if strike.void or not (strike.attack or strike.save or amount):
            return None
        owes = strike.save and strike.hits(preset) and not save
        against = f" DC {strike.save.target}" if strike.save and preset.check.rating != "under" else ""
        check = f"{strike.check}{against}"
        saving = check + (" to roll" if owes else f": {self.save}") if owes or save else ""
        text = f"{who}: {', '.join(filter(None, (self.attack, saving, amount)))}."
        unused = _unused(after, strike)
        if strike.attack and not (strike.own_save and save):
            words = ", ".join(filter(None, (self.attack, saving)))
            hits, critical = strike.hits(preset), bool(attack and attack.critical)
            verdict = Verdict(_place(strike.attack), who, words, hits, amount, unused, critical=critical)
        else:
            words, saved = "to roll" if owes else self.save, bool(save and save.passes)
            critical = bool(save and save.critical)
            verdict = Verdict(_place(strike.save), who, words, saved, amount, save=check, critical=critical)
        if not self.ruled:
            return Entry(text, strike.target, verdict=verdict, notable=True)
        rolled = next((test.dice.number for test in (strike.attack, strike.save) if test and test.dice), 0)
        return Entry(text, strike.target, override=True, notable=True, revisits=rolled, unused=unused)


def _place(test: Test | None) -> int | None:
    return test.dice.at if test and test.dice else None


def _amount(table: Table, strike: Strike) -> Phrase:
    """Nothing, where it would give away a defence."""
    preset, (attack, _) = preset_of(table), strike.bands(preset_of(table))
    test = strike.attack or Test()
    if (
        attack
        and test.defence
        and uses(attack.damage, "margin")
        and not table.characters[strike.target].shown
    ):
        return ""
    dealt = strike.dealt(preset, lambda: margin_of(table, strike.target, test))
    if not any(dealt.values()):
        return "no damage" if dealt and not strike.heals else ""
    return listed(f"{total} {kind}".strip() for kind, total in dealt.items()) + (
        f" {strike.fills or 'healing'}" if strike.heals else " damage"
    )


def _unused(table: Table, strike: Strike) -> tuple[int, ...]:
    """The rolls that fell only in case they were wanted."""
    preset, (attack, _) = preset_of(table), strike.bands(preset_of(table))
    if not strike.attack:
        return ()
    if not strike.hits(preset):
        return tuple(each.at for each in strike.dice if each != strike.attack.dice)
    return tuple(
        a.again.at for a in strike.amounts if a.again and not (attack and uses(attack.damage, "again"))
    )
