import { useDidHide, useDidShow, useRouter } from "@tarojs/taro";
import { type FC, useLayoutEffect, useState } from "react";
import { PageShown, useQuery } from "@/api/hooks";
import { identity, restaurant } from "@/api/session";
import { BranchContext } from "@/branches/context";
import { branchId, enterBranch } from "@/branches/place";
import { Welcome } from "@/branches/Welcome";
import { BranchQuery } from "@/generated/operations";
import { language } from "@/lib/language";
import { useStore } from "@/lib/store";
import { Waiting } from "@/ui/feedback";
import { restart } from "./navigation";
import type { Params } from "./routes";
import { Screen } from "./Screen";

export interface PageProps {
  params: Params;
}

/** Makes a component a page, which is drawn again in a new language and starts afresh for a new diner. */
export function page(Content: FC<PageProps>): FC {
  return function Page() {
    const { params } = useRouter();
    const [shown, setShown] = useState(true);
    useDidShow(() => setShown(true));
    useDidHide(() => setShown(false));
    useStore(language);
    return (
      <PageShown.Provider value={shown}>
        <Content key={useStore(identity)} params={params} />
      </PageShown.Provider>
    );
  };
}

/** A page that needs a branch: the one that its link names, or the diner's last. Failing those it asks. */
export function branchPage(Content: FC<PageProps>): FC {
  return page(function AtBranch({ params }) {
    const last = useStore(branchId);
    const id = params.branch ?? last;
    const query = useQuery(BranchQuery, id ? { id } : null, { anonymous: true });
    const branch = query.data?.branch;
    // Before any query of the page's signs the diner in.
    useLayoutEffect(() => {
      if (!branch) return;
      restaurant.set(branch.restaurant.id);
      enterBranch(branch.id);
    }, [branch]);

    if (!id || branch === null || query.failure?.code === "BAD_REQUEST") {
      // A link that names no real branch is left behind.
      return <Welcome onChosen={params.branch ? () => restart("menu") : undefined} />;
    }
    if (!branch) {
      return (
        <Screen title="" header={null}>
          <Waiting on={query} />
        </Screen>
      );
    }
    return (
      <BranchContext.Provider value={branch}>
        <Content key={branch.id} params={params} />
      </BranchContext.Provider>
    );
  });
}
