"""What the odds add to a preview, for common rolls and for those that use up the whole allowance."""

import subprocess
import sys
from contextlib import suppress
from statistics import median
from time import process_time

from bench import report
from bench.sites import Workshop
from rules.odds.prospect import PAGE_STEPS, TooCostly, reckoner_for
from tests.rules.freeform.presets.tables import with_preset
from tests.rules.harness import ANN, Game

ROLLS = {
    "freeform": "1d20+5 adv; 4d6kh3; 8d6; 50d6; 6d6!; 10d10>=8!; 4d6!kh3; 10d10kh5; 7d10!!kh3; 3d100kh2; "
    "20d20kh10; 400d6dl1; 150d6; 300d6; "
    "1000d2; 1000d20kh1; 1d1500; 1d9000; 100d6!; 1d100!>=2; 30d10kh9>=8; 8d6kh5!dl1; d99*d99*d99",
    "fursona": "5d6; 12d6; 16d6; 1000d6",
    "further": "4d6; 1000d6",
    "5e": "Arcana +1d4 adv vs 15",
    "pf2e": "Athletics +1d4 vs 20; Athletics +9d100 vs 20; Athletics +4d12 vs 20",
    "percentile": "Research adv",
    "forged": "Prowl +4d; Prowl +30d",
}
_IMPORT = "import rules.dice; from time import process_time as t; a = t(); import icepool; print(t() - a)"


def run(shop: Workshop | None = None) -> None:
    rows, slowest = [], 0.0
    for name, texts in ROLLS.items():
        game = Game(name) if name in ("freeform", "fursona", "further") else with_preset(name)
        for text in texts.split("; "):
            step = game.plan(ANN, f"[roll {text}]").lines[0].declared.move.step
            times, odds = [], None
            for _try in range(5):
                reckoner, began = reckoner_for(PAGE_STEPS), process_time()
                with suppress(TooCostly):
                    odds = step.prospect(0, None).odds(reckoner)
                times.append(process_time() - began)
            slowest = max(slowest, median(times))
            spent = f"{PAGE_STEPS - reckoner.left:,}"
            rows.append((name, f"`{text}`", "yes" if odds else "no", spent, report.ms(median(times))))
    report.table("Working out the odds", ["Game", "Roll", "Has a figure", "Steps", "CPU time"], rows)
    loading = float(subprocess.run([sys.executable, "-c", _IMPORT], capture_output=True, check=True).stdout)
    print(f"\nThe slowest takes {report.ms(slowest)}.")
    print(f"Loading icepool, once in each process: {report.ms(loading)}")
