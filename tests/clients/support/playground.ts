import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import type { Variables } from "../../../playground/src/api/request";
import type { Result } from "../../../playground/src/api/result";
import { expectSuccess } from "./http";

/** The playground, as a visitor works it. */
export class Playground {
  readonly live: Locator;

  constructor(readonly page: Page) {
    this.live = page.getByRole("region", { name: "Live" });
  }

  async open(example: string): Promise<void> {
    const examples = this.page.getByRole("navigation", { name: "Examples" });
    await examples.getByRole("button", { name: new RegExp(`^${example} `) }).click();
  }

  identity(label: string): Locator {
    return this.page.getByRole("region", { name: "Run as" }).getByRole("button", { name: label, exact: true });
  }

  /** Presses Run, and returns what the server answered once the page has taken it in. */
  async run(): Promise<Result> {
    const name = await this.page.locator(".graphiql-execute-button-name").innerText();
    const [response] = await Promise.all([
      this.page.waitForResponse((each) => each.request().postData()?.includes(`"operationName":"${name}"`) ?? false),
      this.runButton.click(),
    ]);
    const result = await response.json();
    await this.runButton.waitFor();
    return result;
  }

  async succeed(example: string): Promise<Result> {
    await this.open(example);
    const result = await this.run();
    expectSuccess(result);
    return result;
  }

  async watch(example: string): Promise<void> {
    await this.open(example);
    await this.runButton.click();
    await this.live.getByRole("status").getByText("listening").waitFor();
  }

  /** What the Variables pane shows; undefined while it is being redrawn. */
  async variables(): Promise<Variables | undefined> {
    const lines = await this.variablesPane.locator(".view-line").evaluateAll((elements) =>
      // The editor reuses its line elements, so only their positions give the order.
      elements.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top).map((e) => e.textContent),
    );
    return lines.join("") ? JSON.parse(lines.join("").replaceAll("\u00a0", " ")) : undefined;
  }

  async typeVariables(variables: Variables): Promise<void> {
    await this.variablesPane.click();
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.press("Delete");
    await this.page.keyboard.insertText(JSON.stringify(variables));
    await expect.poll(() => this.variables()).toEqual(variables);
  }

  private get runButton(): Locator {
    return this.page.getByRole("button", { name: "Run operation" });
  }

  private get variablesPane(): Locator {
    return this.page.getByRole("region", { name: "Variables and Headers" }).locator(".monaco-editor:visible").first();
  }
}
