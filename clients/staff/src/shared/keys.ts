/** An idempotency key. `crypto.randomUUID` would be missing on a plain-http address in the canteen's own network. */
export function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
