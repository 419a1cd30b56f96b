// A load at a fixed rate, which wrk cannot make.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { round } from "./common.mjs";
import { post } from "./post.mjs";

/** Sends `rate * seconds` requests on schedule, whether or not earlier ones are answered, and checks each reply. */
export async function steady({ url, bodies, tokens, marker, rate, seconds }) {
  const start = performance.now();
  const replies = [];
  for (let n = 0; n < rate * seconds; n++) {
    const early = start + (n * 1000) / rate - performance.now();
    if (early > 0) await sleep(early);
    const body = bodies[n % bodies.length].replaceAll("{{key}}", randomUUID());
    const reply = post(url, body, { token: tokens[n % tokens.length] });
    replies.push(reply.catch((error) => ({ ok: false, text: error.message })));
  }
  const bad = (await Promise.all(replies)).filter(({ ok, text }) => !ok || !text.includes(marker));
  if (bad.length) console.error(`bad reply: ${bad[0].text.slice(0, 500)}`);
  const successes = replies.length - bad.length;
  return { perSecond: round((successes * 1000) / (performance.now() - start)), successes, failures: bad.length };
}
