import Taro from "@tarojs/taro";
import { type Params, ROUTES, type Route } from "./routes";

// A mini-program refuses an eleventh page.
const DEEPEST = 9;

function query(params: Params = {}): string {
  const pairs = Object.entries(params).map(([name, value = ""]) => `${name}=${encodeURIComponent(value)}`);
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

export const pagePath = (route: Route, params?: Params): string => `/${ROUTES[route]}${query(params)}`;
export const webPath = (route: Route, params?: Params): string => `/#/${route}${query(params)}`;

export function go(route: Route, params?: Params): void {
  if (Taro.getCurrentPages().length >= DEEPEST) replace(route, params);
  else void Taro.navigateTo({ url: pagePath(route, params) });
}

export function replace(route: Route, params?: Params): void {
  void Taro.redirectTo({ url: pagePath(route, params) });
}

/** Opens a page with none behind it. */
export function restart(route: Route, params?: Params): void {
  void Taro.reLaunch({ url: pagePath(route, params) });
}

export function back(): void {
  if (Taro.getCurrentPages().length > 1) void Taro.navigateBack();
  else restart("menu");
}
