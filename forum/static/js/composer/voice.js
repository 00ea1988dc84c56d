// Whom a post is written as. The menu's value holds a passing NPC's name, so that a draft keeps it.

const NPC = "npc:";

export function fitVoice({ elements: { voice, npc } }) {
  if (!npc) return;
  const follow = () => (voice.querySelector("[data-new]").value = NPC + npc.value);
  follow();
  npc.addEventListener("input", () => {
    follow();
    voice.dispatchEvent(new Event("input"));
  });
  npc.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
}

export function showVoice({ elements: { voice, npc } }, wanted) {
  const offered = () => [...(voice.options ?? [])].some(({ value }) => value === wanted);
  if (voice.value === wanted) return;
  if (npc && !offered() && wanted?.startsWith(NPC)) {
    npc.value = wanted.slice(NPC.length);
    voice.querySelector("[data-new]").value = wanted;
  }
  if (!offered()) return;
  voice.value = wanted;
  voice.dispatchEvent(new Event("change"));
}

// As the API takes it.
export function voiceFields({ value }) {
  if (value.startsWith(NPC)) return { narrator: true, npc: value.slice(NPC.length).trim().replace(/\s+/g, " ") };
  return { character: Number(value) || 0, narrator: value === "narrator" };
}
