export interface Connection<Node> {
  nodes: readonly Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  totalCount?: number | null;
}

/** Every record of a connection, for a list that must be whole, such as the options of a select. */
export async function allPages<Node>(
  page: (after: string | null) => Promise<Connection<Node> | null | undefined>,
): Promise<Node[]> {
  const nodes: Node[] = [];
  let after: string | null = null;
  do {
    const found: Connection<Node> | null | undefined = await page(after);
    nodes.push(...(found?.nodes ?? []));
    after = found?.pageInfo.hasNextPage ? found.pageInfo.endCursor : null;
  } while (after);
  return nodes;
}
