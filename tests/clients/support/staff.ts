import axe from "axe-core";
import type { Locator, Page } from "playwright-core";
import { type Credentials, staffToken } from "./branch";
import { browserForFile, type Visit } from "./browser";
import { ADMIN_PASSWORD, type Server } from "./server";

export const ADMIN: Credentials = { username: "admin", password: ADMIN_PASSWORD };

export interface Opening {
  /** Omitted: nobody is signed in. */
  as?: Credentials;
  language?: "en" | "zh-CN";
  /** The branch or restaurant to start at, for someone who has several. */
  placeId?: string;
}

/** Runs Chromium for the calling file. The function returned opens a staff page, such as "/admin/categories". */
export function staffPagesForFile(server: Server): (path: string, opening?: Opening) => Promise<Visit> {
  const visit = browserForFile();
  return async (path, { as, language = "en", placeId } = {}) => {
    const stored = {
      "canteen.staff.session": as && { id: "test", token: await staffToken(server, as), renewAt: Date.now() + 600_000 },
      "canteen.staff.place": placeId,
    };
    const localStorage = Object.entries(stored).flatMap(([name, value]) =>
      value ? [{ name, value: JSON.stringify(value) }] : [],
    );
    return visit(`${server.origin}${path}`, {
      locale: language,
      reducedMotion: "reduce",
      storageState: { cookies: [], origins: [{ origin: server.origin, localStorage }] },
    });
  };
}

/** The server gets the next request for this operation, and the page never hears its answer. */
export async function loseNextAnswer(page: Page, operationName: string): Promise<void> {
  let lost = false;
  await page.route("**/graphql", async (route) => {
    if (lost || route.request().postDataJSON().operationName !== operationName) return route.fallback();
    lost = true;
    await route.fetch();
    await route.abort();
  });
}

/** The form's item that has this label: its control, its hint and its error. */
export function formItem(within: Page | Locator, label: string): Locator {
  return within
    .getByLabel(label, { exact: true })
    .locator("xpath=ancestor::*[contains(concat(@class, ' '), 'ant-form-item ')][1]");
}

/** What axe finds serious or critical on the page as it stands, a line for each element. */
export async function seriousFindings(page: Page): Promise<string[]> {
  // Evaluated, since the page's policy forbids an inline script.
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(`(async () => {
    // Text that is still fading in would be judged too pale.
    const ending = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
    await Promise.allSettled(ending.map(({ finished }) => finished));
    return axe.run({ resultTypes: ["violations"] });
  })()`);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}
