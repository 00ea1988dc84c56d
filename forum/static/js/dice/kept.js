// A correction shows the dice of the roll that it corrects, and draws only those that it lacked.

import { insist } from "./receipt.js";

// What is left of `these` once each of `those` has taken away one that is the same.
export function without(these, those) {
  const left = [...these];
  for (const each of those) if (left.includes(each)) left.splice(left.indexOf(each), 1);
  return left;
}

// `keeps` is from `checkTag`. `facesOf` gives a roll's derived faces, if this reader may see them. Gives any doubt.
export async function checkKept({ faces, earlier }, facesOf) {
  const derived = [];
  for (const number of earlier) {
    derived.push(await facesOf(number));
    if (!derived.at(-1)) return `It keeps dice of roll ${number}, which you can't see.`;
  }
  const [stray, surplus] = [without(faces, derived.flat()).length, faces.length - derived[0].length];
  insist(stray <= Math.max(surplus, 0), `The dice that this roll keeps aren't those of roll ${earlier[0]}.`);
  if (stray) return "Its new dice are right, but it keeps some from an earlier correction, which only an audit can trace.";
}
