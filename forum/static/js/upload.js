// Uploads a picture that is chosen or pasted, and types it into the reply box.

const button = document.querySelector("[data-upload]");
const form = button?.closest("form");

async function upload(file) {
  form.querySelector(".upload-problem")?.remove();
  button.textContent = "Uploading…";
  try {
    const headers = { "X-CSRFToken": form.elements.csrf_token.value, "Content-Type": "application/octet-stream" };
    const response = await fetch(button.dataset.upload, { method: "POST", headers, body: file });
    const answer = await response.json();
    if (response.ok) insert(answer.markdown);
    else complain(answer.message);
  } catch {
    complain("The picture didn't reach the site. It may be over 20 MB, or you may be offline.");
  }
  button.textContent = "Picture";
}

// Leaves the description selected, ready to be typed over.
function insert(markdown) {
  const box = form.elements.text;
  const at = box.selectionEnd;
  box.focus();
  box.setRangeText(markdown, at, at);
  box.setSelectionRange(at + 2, at + markdown.indexOf("]"));
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function complain(textContent) {
  const problem = Object.assign(document.createElement("p"), { className: "problem upload-problem", role: "alert", textContent });
  form.elements.text.closest("label, div").after(problem);
}

button?.addEventListener("click", (event) => {
  event.preventDefault();
  const accept = "image/jpeg,image/png,image/webp,image/gif,image/avif";
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.addEventListener("change", () => upload(input.files[0]));
  input.click();
});

form?.addEventListener("paste", ({ clipboardData }) => {
  // A word processor puts a picture of the text on the clipboard, beside the text.
  const [file] = clipboardData.files;
  if (file?.type.startsWith("image/") && !clipboardData.getData("text/plain")) upload(file);
});
