import { ApolloProvider } from "@apollo/client/react";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { client } from "./client";
import { language } from "./i18n";
import { keepSignedIn } from "./signIn";

export function mount(page: ReactNode): void {
  const root = document.getElementById("root");
  if (!root) throw new Error("The page has no #root.");
  document.documentElement.lang = language;
  keepSignedIn();
  createRoot(root).render(<ApolloProvider client={client}>{page}</ApolloProvider>);
}
