// Types into the reply box for its buttons.

// `insertText` keeps the browser's undo history, which setting the value would wipe.
export function replace(box, start, end, text) {
  box.focus();
  box.setSelectionRange(start, end);
  if (document.execCommand("insertText", false, text)) return;
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// A picture is one thing: nothing is typed into the middle of it, where its description is.
function selectWholePictures(box) {
  let { selectionStart: start, selectionEnd: end } = box;
  for (const { 0: picture, index } of box.value.matchAll(/!\[[^[\]]*\]\([^()]*\)/g)) {
    const after = index + picture.length;
    if (index < start && start < after) start = index;
    if (index < end && end < after) end = after;
  }
  box.setSelectionRange(start, end);
}

// Puts `open` and `close` around the selection, or around `blank`, which is left selected.
export function wrap(box, open, close, blank) {
  selectWholePictures(box);
  // A tag can't hold a picture, so it goes after one.
  if (close === "]" && box.value.slice(box.selectionStart, box.selectionEnd).includes("![")) box.selectionStart = box.selectionEnd;
  const selected = box.value.slice(box.selectionStart, box.selectionEnd);
  const start = box.selectionStart + selected.length - selected.trimStart().length;
  const end = start + selected.trim().length;
  let inner = selected.trim() || blank;
  if (open === "> ") {
    [open, close] = [`${gapAfter(box.value.slice(0, start))}> `, "\n\n"];
    inner = inner.replaceAll("\n", "\n> ");
  } else if (close === "]") {
    open = spaceBefore(box, start) + open;
  }
  replace(box, start, end, open + inner + close);
  box.dataset.blank = start === end ? blank : "";
  if (start === end) box.setSelectionRange(start + open.length, start + open.length + inner.length);
}

// A picture takes the place of a blank that `wrap` left selected, and otherwise follows the selection.
export function insertPicture(box, markdown) {
  selectWholePictures(box);
  const { selectionStart: start, selectionEnd: end } = box;
  replace(box, box.value.slice(start, end) === box.dataset.blank ? start : end, end, markdown);
}

// A tag goes in at the caret. A blank in it is left selected, and otherwise a phone's keyboard stays down.
export function insertTag(box, tag, blank) {
  selectWholePictures(box);
  const at = box.selectionEnd;
  const text = spaceBefore(box, at) + tag;
  const from = at + text.lastIndexOf(blank);
  replace(box, at, at, text);
  if (blank) box.setSelectionRange(from, from + blank.length);
  else if (matchMedia("(pointer: coarse)").matches) box.blur();
  showPost(box);
}

// Brings the text and its Post button into view together.
export function showPost(box) {
  for (const part of [box.form.querySelector(".primary"), box]) part.scrollIntoView({ block: "nearest" });
}

export function append(box, paragraphs) {
  replace(box, box.value.length, box.value.length, gapAfter(box.value) + paragraphs);
}

export function gapAfter(text) {
  return !text || text.endsWith("\n\n") ? "" : text.endsWith("\n") ? "\n" : "\n\n";
}

function spaceBefore(box, at) {
  return at > 0 && !/\s/.test(box.value[at - 1]) ? " " : "";
}
