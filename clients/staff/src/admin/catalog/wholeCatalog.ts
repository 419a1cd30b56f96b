import { useCallback, useEffect, useState } from "react";
import { ask } from "../../shared/client";
import { allPages } from "../../shared/pages";
import type { QueryState } from "../kit/states";
import { useBranch } from "../shell/scope";
import { CategoriesDocument, type CategoryRowFragment } from "./categories.graphql";
import { ListedDishesDocument, type ListedItemFragment, ListedSetmealsDocument } from "./wholeCatalog.graphql";

export interface Catalog {
  categories: CategoryRowFragment[];
  items: Map<string, ListedItemFragment>;
}

async function fetchCatalog(branchId: string): Promise<Catalog> {
  const [{ categories }, dishes, setmeals] = await Promise.all([
    ask(CategoriesDocument, { branchId }),
    allPages<ListedItemFragment>(async (after) => (await ask(ListedDishesDocument, { branchId, after })).dishes),
    allPages<ListedItemFragment>(async (after) => (await ask(ListedSetmealsDocument, { branchId, after })).setmeals),
  ]);
  return { categories, items: new Map([...dishes, ...setmeals].map((item) => [item.id, item])) };
}

/** Every dish and set meal of the branch, to choose from. */
export function useCatalog(): QueryState<Catalog> {
  const { id } = useBranch();
  const [state, setState] = useState<{ data?: Catalog; error?: unknown }>({});
  const refetch = useCallback(
    () =>
      fetchCatalog(id).then(
        (data) => setState({ data }),
        (error: unknown) => setState(({ data }) => ({ data, error })),
      ),
    [id],
  );
  useEffect(() => void refetch(), [refetch]);
  return { data: state.data, error: state.error, refetch };
}

/** The options of a select, under their categories. */
export function itemOptions({ categories, items }: Catalog, offered: (item: ListedItemFragment) => boolean) {
  const all = [...items.values()].filter(offered);
  return categories
    .map((category) => ({
      key: category.id,
      label: category.name,
      options: all
        .filter((item) => item.categoryId === category.id)
        .map(({ id, name }) => ({ value: id, label: name })),
    }))
    .filter(({ options }) => options.length > 0);
}
