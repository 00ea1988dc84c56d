// Holds what a page says of its posts to their authors' signatures in the log. Call it in the game's turn.

import { call } from "../api.js";
import { fromBase64, u32 } from "../dice/bytes.js";
import { alarming, raise, sizeKnown, vouch } from "../dice/history.js";
import { Unsound, insist, strictly } from "../dice/receipt.js";
import { fetchKeyring, isSignedBy } from "./keys.js";

// The only name that a post may stand under with no member's signature and no mark.
const SITE = "Deadline";

// Gives each claim's `fault`, or `nameless` if its author's name couldn't be checked.
// Deeds up to the position `after` need no signature. The log had reached `size` when the page was drawn.
export async function checkClaims(game, claims, after, size) {
  const path = `/api/games/${game}/authors?posts=${claims.map(({ post }) => post)}&since=${await sizeKnown(game)}`;
  const { events } = await alarming(game, async () => vouch(game, await call("GET", path)));
  const { keys } = await fetchKeyring(game);
  const findings = [];
  for (const claim of claims) {
    const found = await strictly(async () => {
      await requireProven(claim, events, keys, after);
      return { nameless: !isNamed(claim, events, size) };
    }).catch((error) => (error instanceof Unsound ? { fault: error.message } : Promise.reject(error)));
    if (found.fault) await raise(game, "alarm", `Post ${claim.post}: ${found.fault}`, { once: true });
    findings.push(found);
  }
  return findings;
}

// False where the name is erased or withheld, or its seat has changed hands since the page was drawn.
function isNamed({ post, changed, author, speaker, bySite, blank }, events, size) {
  const posted = events.find(({ position }) => position === post).one("post");
  insist((posted.speaker ?? 0) === speaker, "The page and the log differ on which character it is written as.");
  if (posted.overdue && bySite) {
    insist(author === SITE && !speaker, `The page shows it as by ${author}, but the log has it as by the site.`);
    return true;
  }
  for (const event of events.filter(({ position }) => position < Math.max(size, changed)).reverse()) {
    const seat = event.all("member-seated").findLast(({ member }) => member.id === posted.member)?.member;
    const name = seat && event.all("words").find(({ words }) => seat.name in words)?.words[seat.name];
    if (!name) continue;
    insist(name === author, `The page shows it as by ${author}, but the log has it as by ${name}.`);
    return true;
  }
  return blank;
}

async function requireProven({ post, changed, marked, edited, bySite, voids }, events, keys, after) {
  // What came after the page was drawn is no part of its claim.
  const logged = events.filter((event) => event.one("post")?.post === post);
  const revisions = logged.filter(({ position }) => position <= changed);
  insist(revisions[0]?.position === post, "The signed log has no such post.");
  const signable = ({ position }) => position > after;
  for (const event of marked ? [] : revisions.filter(signable)) {
    const { member, overdue } = event.one("post");
    insist(member === revisions[0].one("post").member, "The page shows it as its author's, but another member edited it.");
    insist(Boolean(overdue) === bySite, "The page and the log differ on whether the site posted it.");
    insist(overdue || (await isSigned(event, member, events, keys)), "The page shows it as signed, but its author didn't sign it.");
  }
  insist(!edited || logged.length > 1, "The page shows it as edited, but the site has no proof of the edit.");
  for (const number of voids) {
    const declared = events.find((event) => event.one("declaration")?.stakes.some((stake) => stake.number === number));
    const event = declared && events.find((each) => each.one("void")?.declaration === declared.position);
    insist(event, `The page shows roll ${number} as void, but the site has no proof of that.`);
    const { by } = event.one("void");
    insist(!by || !signable(event) || (await isSigned(event, by, events, keys)), `The page shows the void of roll ${number} as signed, but its member didn't sign it.`);
  }
}

// The key must also be on the list where its member's own browsers find it, and ask about it.
async function isSigned({ position, leaf }, member, events, keys) {
  const signed = events.flatMap((event) => event.all("signed")).find(({ event }) => event === position);
  const isTheirs = (each) => each?.key === signed.key && each.member === member;
  return (
    signed?.genuine &&
    events.some((event) => isTheirs(event.one("key-added"))) &&
    keys.some(isTheirs) &&
    isSignedBy(signed, "deed", fromBase64(leaf), u32(true))
  );
}
