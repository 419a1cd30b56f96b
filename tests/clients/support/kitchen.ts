import type { Locator, Page } from "playwright-core";

/** The kitchen screen in English, as a cook works it. Open it with `open("/kitchen", { as: branch.manager })`. */
export class KitchenScreen {
  /** Those on the page, in its order. */
  readonly tickets: Locator;

  constructor(readonly page: Page) {
    this.tickets = page.getByRole("article");
  }

  /** Waits for the first snapshot, after which whatever appears has come live. */
  async loaded(): Promise<this> {
    await this.tickets
      .or(this.page.getByText(/^Nothing (to make|is waiting)/))
      .first()
      .waitFor();
    return this;
  }

  ticket(pickupCode: string): Locator {
    return this.page.getByRole("article", { name: `Order ${pickupCode}`, exact: true });
  }

  codes(): Promise<string[]> {
    return this.tickets.getByRole("heading").allTextContents();
  }

  button(pickupCode: string, name: string): Locator {
    return this.ticket(pickupCode).getByRole("button", { name, exact: true });
  }

  async show(lane: "To make" | "To hand over"): Promise<void> {
    await this.page.getByRole("button", { name: lane }).click();
  }

  async accept(pickupCode: string): Promise<void> {
    await this.button(pickupCode, "Accept").click();
    await this.button(pickupCode, "Ready").waitFor();
  }

  async markReady(pickupCode: string): Promise<void> {
    await this.button(pickupCode, "Ready").click();
    await this.ticket(pickupCode).waitFor({ state: "detached" });
  }

  async handOver(pickupCode: string): Promise<void> {
    await this.show("To hand over");
    await this.button(pickupCode, "Handed over").click();
    await this.ticket(pickupCode).waitFor({ state: "detached" });
    await this.show("To make");
  }
}
