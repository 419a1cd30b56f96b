import { request } from "../api/request";

interface SignInData {
  signIn: { token: string | null; userErrors: { message: string }[] };
}

export function guestSignIn(): Promise<string> {
  return signIn(`mutation { signIn: guestSignIn(name: "Playground guest") { token userErrors { message } } }`);
}

export function staffSignIn(username: string, password: string): Promise<string> {
  return signIn(
    `mutation ($username: String!, $password: String!) {
      signIn: staffSignIn(username: $username, password: $password) { token userErrors { message } }
    }`,
    { username, password },
  );
}

async function signIn(mutation: string, variables?: Record<string, string>): Promise<string> {
  const { token, userErrors } = (await request<SignInData>(mutation, variables)).signIn;
  if (!token) throw new Error(userErrors.map(({ message }) => message).join(" "));
  return token;
}
