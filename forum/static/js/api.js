// Calls the API as the signed-in member.

export class Refusal extends Error {
  constructor(status, answer) {
    super(answer.message);
    this.status = status;
    this.answer = answer;
  }
}

// Gives the answer's JSON. Throws a Refusal if the site said no, and a TypeError if it couldn't be reached.
// With `keepalive`, a small request outlives its tab.
export async function call(method, path, body, headers = {}, keepalive = false) {
  const token = document.querySelector("[name=csrf_token]")?.value ?? "";
  const response = await fetch(path, {
    method,
    keepalive,
    headers: { "Content-Type": "application/json", "X-CSRFToken": token, ...headers },
    body: body && JSON.stringify(body),
  });
  const answer = await response.json().catch(() => ({ message: `The site answered ${response.status}.` }));
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}
