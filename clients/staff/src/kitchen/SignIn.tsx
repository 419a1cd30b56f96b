import { type SubmitEvent, useState } from "react";
import { errorMessage } from "../shared/errors";
import { texts } from "../shared/i18n";
import { signIn } from "../shared/signIn";
import { words } from "../shared/words";
import { Door } from "../wall/Door";

const t = texts({ title: ["Sign in to the kitchen screen", "登录后厨屏"] });

export function SignIn() {
  const [problem, setProblem] = useState<string>();
  const [busy, setBusy] = useState(false);

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    setBusy(true);
    const signingIn = signIn({ username: String(form.get("username")), password: String(form.get("password")) });
    setProblem(await signingIn.then(({ userErrors }) => userErrors[0]?.message, errorMessage));
    setBusy(false);
  }

  return (
    <Door title={t.title}>
      <form onSubmit={submit}>
        <label>
          {words.username}
          <input name="username" required autoComplete="username" autoCapitalize="none" />
        </label>
        <label>
          {words.password}
          <input name="password" type="password" required autoComplete="current-password" />
        </label>
        {problem && <p role="alert">{problem}</p>}
        <button type="submit" className="primary" disabled={busy}>
          {words.signIn}
        </button>
      </form>
    </Door>
  );
}
