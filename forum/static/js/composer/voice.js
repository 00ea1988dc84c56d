// Whom a post is written as. The menu's value holds a passing NPC's name, so that a draft keeps it.

const NPC = "npc:";

export function fitVoice(form) {
  const { voice, npc } = form.elements;
  if (!npc) return;
  document.addEventListener("rollbook:updated", () => followCast(voice));
  form.addEventListener("click", (event) => {
    const fallen = event.target.closest("#fallen [data-voice]");
    if (!fallen) return;
    event.preventDefault();
    showVoice(form, fallen.dataset.voice);
    voice.dispatchEvent(new Event("input"));
    voice.focus();
  });
  const follow = () => (voice.querySelector("[data-new]").value = NPC + npc.value);
  follow();
  npc.addEventListener("input", () => {
    follow();
    voice.dispatchEvent(new Event("input"));
  });
  npc.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
}

// NPCs leave the menu as a fight ends, and return when they are healed. The one that is chosen stays.
function followCast(voice) {
  const cast = [...document.querySelectorAll("#fallen option")];
  const listed = (options, { value }) => options.some((each) => each.value === value);
  const shown = [...voice.options].filter(({ value }) => Number(value));
  for (const gone of shown) if (!gone.selected && !listed(cast, gone)) gone.remove();
  for (const back of cast) if (!listed(shown, back)) addCharacter(voice, back.value, back.text);
}

function addCharacter(voice, value, name) {
  const next = [...voice.options].slice(1).find((each) => !(Number(each.value) < Number(value)));
  voice.add(new Option(name, value), next);
}

export function showVoice({ elements: { voice, npc } }, wanted) {
  const offered = () => [...(voice.options ?? [])].some(({ value }) => value === wanted);
  if (voice.value === wanted) return;
  if (npc && !offered() && wanted?.startsWith(NPC)) {
    npc.value = wanted.slice(NPC.length);
    voice.querySelector("[data-new]").value = wanted;
  }
  const fallen = [...document.querySelectorAll("#fallen [data-voice]")].find((each) => each.dataset.voice === wanted);
  if (fallen && !offered()) addCharacter(voice, wanted, fallen.textContent);
  if (!offered()) return;
  voice.value = wanted;
  voice.dispatchEvent(new Event("change"));
}

// As the API takes it.
export function voiceFields({ value }) {
  if (value.startsWith(NPC)) return { narrator: true, npc: value.slice(NPC.length).trim().replace(/\s+/g, " ") };
  return { character: Number(value) || 0, narrator: value === "narrator" };
}
