import type { ComponentType, ReactNode } from "react";
import type { Permission } from "../../schema.graphql";
import type { Scope } from "./scope";

export interface PageRoute {
  /** Below /admin, such as "/orders/:id". One with a parameter is left out of the navigation. */
  path: string;
  title: string;
  /** "restaurant" and "platform" are also the lowest level at which the viewer must work. */
  needs: "branch" | "restaurant" | "platform" | "nothing";
  /** Any one of them will do. With none, the page is for all staff. */
  permissions: Permission[];
  page: ComponentType;
  /** Where it is listed, if not in the sidebar. */
  listed?: "account" | "nowhere";
}

export interface Area {
  title: string;
  icon: ReactNode;
  routes: PageRoute[];
  /** Shown in the header of every page. */
  headerItem?: ComponentType;
}

export function isAllowed({ needs, permissions }: PageRoute, { viewer, can }: Scope): boolean {
  if (needs === "platform" && viewer.level !== "PLATFORM") return false;
  if (needs === "restaurant" && viewer.level === "BRANCH") return false;
  return permissions.length === 0 || can(...permissions);
}

export function hasPlace({ needs }: PageRoute, scope: Scope): boolean {
  return needs === "branch" || needs === "restaurant" ? scope[needs] !== undefined : true;
}

/** The routes that the viewer can open from the sidebar, or from the account menu. */
export function listedRoutes(routes: PageRoute[], scope: Scope, where?: "account"): PageRoute[] {
  return routes.filter(
    (route) => route.listed === where && !route.path.includes(":") && isAllowed(route, scope) && hasPlace(route, scope),
  );
}
