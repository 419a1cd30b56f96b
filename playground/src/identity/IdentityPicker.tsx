import { type SubmitEvent, useState } from "react";
import { describeFailure } from "../api/result";
import { adopt, choose, type Identity, labelOf, tokenOf, useIdentities } from "./identities";
import { staffSignIn } from "./signIn";

export function IdentityPicker() {
  const { active, tokens, demo } = useIdentities();
  const [failure, setFailure] = useState<string>();
  const offered = new Set<Identity>([
    "nobody",
    "diner",
    ...(demo?.logins.map(({ username }) => `staff:${username}` as const) ?? []),
    ...(Object.keys(tokens) as Identity[]),
  ]);

  function report(attempt: Promise<unknown>) {
    setFailure(undefined);
    attempt.catch((error: unknown) => setFailure(describeFailure(error)));
  }

  function pick(identity: Identity) {
    choose(identity);
    report(tokenOf(identity));
  }

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const fields = new FormData(form);
    const username = String(fields.get("username"));
    report(
      staffSignIn(username, String(fields.get("password"))).then((token) => {
        adopt(`staff:${username}`, token);
        form.reset();
      }),
    );
  }

  return (
    <section aria-label="Run as">
      <h2>Run as</h2>
      <div className="identities">
        {[...offered].map((identity) => (
          <button
            key={identity}
            type="button"
            aria-pressed={identity === active}
            data-signed-in={Boolean(tokens[identity])}
            title={tokens[identity] ? "Signed in" : "Not signed in"}
            onClick={() => pick(identity)}
          >
            {labelOf(identity)}
          </button>
        ))}
      </div>
      <details open={!demo}>
        <summary>Staff sign-in</summary>
        <form onSubmit={submit}>
          <input name="username" aria-label="Username" placeholder="Username" autoComplete="username" required />
          <input
            name="password"
            type="password"
            aria-label="Password"
            placeholder="Password"
            autoComplete="current-password"
            required
          />
          <button type="submit">Sign in</button>
        </form>
      </details>
      {failure && <p role="alert">{failure}</p>}
    </section>
  );
}
