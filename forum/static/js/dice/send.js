// Sends a post or an edit.

import { call } from "../api.js";

// Resolves to the API's post, and throws as `call` does. `key` is the form's idempotency key.
export function send(method, path, body, key) {
  return call(method, path, body, key ? { "Idempotency-Key": key } : {});
}
