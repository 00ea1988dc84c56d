// Uploads a picture that is chosen or pasted, and types it into the reply box.

import { element } from "../element.js";
import { say } from "./notes.js";
import { replace } from "./typing.js";

const PICTURES = "image/jpeg,image/png,image/webp,image/gif,image/avif";
const UNREACHED = "The picture didn't reach the site. It may be over 20 MB, or you may be offline.";

export function fitUploads(form) {
  const { text: box, csrf_token: token } = form.elements;
  const button = form.querySelector("[data-upload]");
  const label = button.textContent;

  async function upload(body) {
    say(form, "refusal");
    button.textContent = "Uploading…";
    const headers = { "X-CSRFToken": token.value, "Content-Type": "application/octet-stream" };
    const { markdown, message = UNREACHED } = await fetch(button.dataset.upload, { method: "POST", headers, body })
      .then((response) => response.json())
      .catch(() => ({}));
    button.textContent = label;
    if (!markdown) return say(form, "refusal", element("p", { className: "problem", role: "alert" }, message));
    const at = box.selectionEnd;
    replace(box, at, at, markdown);
    // The description is left selected, ready to be typed over.
    box.setSelectionRange(at + 2, at + markdown.indexOf("]"));
  }

  button.addEventListener("click", (event) => {
    event.preventDefault();
    element("input", { type: "file", accept: PICTURES, onchange: ({ target }) => upload(target.files[0]) }).click();
  });

  form.addEventListener("paste", ({ clipboardData }) => {
    // A word processor puts a picture of the text on the clipboard, beside the text.
    const [file] = clipboardData.files;
    if (file?.type.startsWith("image/") && !clipboardData.getData("text/plain")) upload(file);
  });
}
