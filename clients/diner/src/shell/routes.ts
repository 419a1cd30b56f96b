// JSON, because Taro's configuration cannot import TypeScript from here.
import routes from "./routes.json";

/** Each page's address on the web, and its file, which is its path in the mini-program. The first is the home page. */
export const ROUTES = routes;

export type Route = keyof typeof ROUTES;
export type Params = Partial<Record<string, string>>;
