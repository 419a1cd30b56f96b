export interface Login {
  role: "PLATFORM_ADMIN" | "RESTAURANT_MANAGER" | "BRANCH_MANAGER" | "COOK" | "CASHIER";
  label: string;
  username: string;
  password: string;
}

export interface Demo {
  branchId: string;
  restaurantId: string;
  logins: Login[];
}

/** Only `canteen demo` publishes its logins. */
export async function fetchDemo(origin = ""): Promise<Demo | undefined> {
  const response = await fetch(`${origin}/playground/demo.json`).catch(() => undefined);
  return response?.status === 200 ? ((await response.json()) as Demo) : undefined;
}

/** The one login that may run every staff example. */
export function branchManager(demo: Demo | undefined): Login | undefined {
  return demo?.logins.find(({ role }) => role === "BRANCH_MANAGER");
}
