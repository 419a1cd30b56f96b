import type { Locator, Page } from "playwright-core";
import { browserForFile, type Visit } from "./browser";
import { type Canteen, MEMBER } from "./phone-canteen";

type Name = string | RegExp;

/** The diner's web app in English, as a thumb works it. */
export class Phone {
  readonly page: Page;
  readonly complaints: string[];
  readonly sheet: Locator;
  taps = 0;

  constructor({ page, complaints }: Visit) {
    this.page = page;
    this.complaints = complaints;
    this.sheet = page.getByRole("dialog");
  }

  button(name: Name, within: Page | Locator = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  group(name: string): Locator {
    return this.page.getByRole("group", { name, exact: true });
  }

  async tap(name: Name, within?: Locator): Promise<void> {
    this.taps++;
    await this.button(name, within).click();
  }

  /** Pages that are covered stay in the document, so this goes by what is visible. */
  async fill(label: string, text: string): Promise<void> {
    await this.page.locator(`input[aria-label="${label}"]:visible`).fill(text);
  }

  async sees(text: Name, within: Page | Locator = this.page): Promise<void> {
    await within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async seesHeading(name: string): Promise<void> {
    await this.page.getByRole("heading", { name, exact: true }).waitFor();
  }

  async openTab(name: string): Promise<void> {
    await this.tap(new RegExp(`^${name}( \\d+)?$`), this.page.getByRole("navigation"));
  }

  async checkOutLaksa(): Promise<void> {
    await this.tap("Add: Laksa");
    await this.tap("Check out");
    await this.seesHeading("Your order");
  }

  async payWithPlayMoney(): Promise<void> {
    await this.tap(/^Pay ¥/);
    await this.tap("Confirm payment");
  }

  /** From any tab, to the tab "Me". */
  async signIn(password = MEMBER.password): Promise<void> {
    await this.openTab("Me");
    await this.tap(/^Sign in as a member/);
    await this.fill("Member number", MEMBER.memberNumber);
    await this.fill("Password", password);
    await this.tap("Sign in");
    if (password === MEMBER.password) await this.seesHeading("Member Seven");
  }
}

export const menuOf = ({ server, branch }: Canteen): string => `${server.origin}/#/menu?branch=${branch.id}`;

/** Runs Chromium for the calling file. The function returned opens a link on a phone that has never been here. */
export function phonesForFile(): (url: string) => Promise<Phone> {
  const visit = browserForFile();
  const phone = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
  return async (url) => new Phone(await visit(url, { ...phone, locale: "en", reducedMotion: "reduce" }));
}
