import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { type Credentials, openBranch, REFUSALS, staffToken } from "./support/branch";
import { overHttp, run } from "./support/http";
import { serverForFile } from "./support/server";
import { ADMIN, formItem, seriousFindings, staffPagesForFile } from "./support/staff";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

async function signIn(page: Page, { username, password }: Credentials): Promise<void> {
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("an empty installation says that a page needs a restaurant first", async () => {
  const { page, complaints } = await open("/admin/categories", { as: ADMIN, language: "zh-CN" });
  await page.getByRole("heading", { name: "还没有餐厅" }).waitFor();
  await page.getByRole("button", { name: "English" }).click();
  await page.getByRole("heading", { name: "There is no restaurant yet" }).waitFor();
  expect(complaints).toEqual([]);
});

test("a manager signs in and makes a category, and a taken name is refused beside its field", async () => {
  const { manager } = await openBranch(server);
  const { page, complaints } = await open("/admin/categories");
  await signIn(page, { ...manager, password: "not the password" });
  await page.getByText(/wrong/i).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await signIn(page, manager);

  await page.getByRole("button", { name: "New category" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("Noodles");
  await dialog.getByLabel("Kitchen station").fill("Wok");
  await dialog.getByRole("button", { name: "Save" }).click();
  await formItem(dialog, "Name")
    .getByText(/taken|already/i)
    .waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  const name = "<img src=x onerror=alert(1)>";
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByRole("button", { name: "Save" }).click();
  await dialog.waitFor({ state: "detached" });
  await page.getByRole("button", { name: `Move ${name} up` }).click();
  await expect.poll(() => page.getByRole("row").nth(1).innerText()).toMatch(/<img src=x.*Wok/s);
  expect(await seriousFindings(page)).toEqual([]);
  expect(complaints).toEqual([]);
});

test("after a reset an employee must choose a password, and then gets no page beyond their role", async () => {
  const branch = await openBranch(server);
  const manager = overHttp(server, branch.managerToken);
  const newcomer = { username: "newcomer", password: "a temporary password" };
  const { employee } = await run<{ employee: { id: string } }>(
    manager,
    `mutation ($input: EmployeeInput!) { employeeCreate(input: $input) { employee { id } ${REFUSALS} } }`,
    { input: newcomer },
  );
  await run(
    manager,
    `mutation ($id: ID!, $password: String) { employeePasswordReset(id: $id, password: $password) { ${REFUSALS} } }`,
    {
      id: employee.id,
      password: newcomer.password,
    },
  );

  const { page, complaints } = await open("/admin/categories", { as: newcomer });
  await page.getByLabel("Current password").fill(newcomer.password);
  await page.getByLabel("New password", { exact: true }).fill("a password of my own");
  await page.getByLabel("Repeat the new password").fill("a password of my own");
  await page.getByRole("button", { name: "Change password" }).click();
  await page.getByRole("heading", { name: "Your role does not allow this page" }).waitFor();
  expect(await page.getByRole("navigation").getByText("Catalog").count()).toBe(0);
  expect(await staffToken(server, { ...newcomer, password: "a password of my own" })).toBeTruthy();
  expect(complaints).toEqual([]);
});

test("a page shows that it is offline, stays signed in, and signs out with its other tabs", async () => {
  const { manager } = await openBranch(server);
  const { page } = await open("/admin/categories", { as: manager });
  await page.getByText("Noodles").waitFor();
  await server.stop("SIGKILL");
  await page.getByText("Offline.").waitFor();
  await server.start();
  await page.getByText("Offline.").waitFor({ state: "detached" });

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByRole("button", { name: manager.username }).click();
  await other.getByRole("menuitem", { name: "Sign out" }).click();
  await expect.poll(() => page.getByRole("button", { name: "Sign in" }).count()).toBe(1);
});

test("a reload that fails keeps the page's rows, and can be tried again", async () => {
  const { manager } = await openBranch(server);
  const { page } = await open("/admin/categories", { as: manager });
  await page.getByText("Noodles").waitFor();
  await page.route("**/graphql", (route) =>
    route.request().postDataJSON().operationName === "Categories" ? route.abort() : route.continue(),
  );
  await page.getByRole("switch").click();
  await page.getByText("The server cannot be reached").waitFor();
  expect(await page.getByText("Noodles").count()).toBe(1);

  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("switch", { checked: false }).waitFor();
});

test("an open page outlives its first token", async () => {
  const { manager } = await openBranch(server);
  await server.restart({ CANTEEN_STAFF_TOKEN_SECONDS: "12" });
  onTestFinished(() => server.restart());
  const { page } = await open("/admin/categories");
  const signedIn = page.waitForResponse((response) => response.request().postData()?.includes("staffSignIn") === true);
  await signIn(page, manager);
  const first = overHttp(server, (await (await signedIn).json()).data.staffSignIn.token);
  await expect.poll(async () => (await first("{ staffViewer { id } }")).data).toEqual({ staffViewer: null });

  await page.getByRole("switch").click();
  await page.getByRole("switch", { checked: false }).waitFor();
});
