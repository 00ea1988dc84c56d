"""No honest roll fails the browser's check, whatever its system and whoever reads it."""

from tests.support.rolling import module

CHECK_ALL = """async ([game, count]) => {
  const [{ openReceipt }, { courseOf }, { requireShown }] = [%s, %s, %s];
  const failures = [];
  for (let number = 1; number <= count; number++) {
    const get = (path) => fetch(path.replace("ROLL", `games/${game}/rolls/${number}`));
    const page = new DOMParser().parseFromString(await (await get("/ROLL")).text(), "text/html");
    try {
      const course = await courseOf(await openReceipt(await (await get("/api/ROLL/receipt")).json()));
      requireShown(page.getElementById("roll"), course, number);
    } catch (error) {
      failures.push(`${number}: ${error.message} ${page.getElementById("roll").textContent}`);
    }
  }
  return failures;
}"""


def failures(page, game, count):
    return page.evaluate(CHECK_ALL % tuple(map(module, ["receipt", "course", "shown"])), [game, count])


def test_every_kind_of_notation_passes_for_its_author_and_for_an_onlooker(table, seat):
    tags = ["4d6kh3", "9d6r<=2", "9d4!", "9d4!!", "9d4!p", "4dF", "1d%", "9d10>=7f1", "70d6", "2d6*2-1d4/2"]
    tags += ['1d20+5 vs 15 # Force (it) + $5 {1}  \\w "é" <b>', "3#2d20kl1", "8d6min3"]
    text = " ".join(f"[roll {tag}]" for tag in tags)
    rolls = table.ann.post(table.thread, f"{text} [secret roll 1d6 # Hush] [blind roll 1d6 # Unseen]")[
        "rolls"
    ]
    for reader in (table.ann, table.bo):
        assert failures(seat(reader), table.game, len(rolls)) == []
