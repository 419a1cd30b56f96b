import { post } from "../drivers/post.mjs";

/** Runs one mutation or query for seeding, and returns its first field. Throws on any error or refusal. */
export async function call(url, token, query, variables) {
  const { ok, text } = await post(url, JSON.stringify({ query, variables }), { token });
  const field = ok && Object.values(JSON.parse(text).data)[0];
  if (!field || /"userErrors":\[\{/.test(text)) throw new Error(`seeding failed: ${text}`);
  return field;
}
