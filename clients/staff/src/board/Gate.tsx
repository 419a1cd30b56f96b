import { useCallback } from "react";
import { ask } from "../shared/client";
import { errorCode } from "../shared/errors";
import { allPages } from "../shared/pages";
import { useStore } from "../shared/store";
import { addressed } from "../wall/address";
import { BranchChoice, Waiting } from "../wall/Door";
import { useAsked } from "../wall/useAsked";
import { Board } from "./Board";
import { BoardBranchDocument, BoardBranchesDocument } from "./board.graphql";

const branchId = addressed("board", "branch");

const loadBranches = () => allPages(async (after) => (await ask(BoardBranchesDocument, { after })).branches);

async function loadBranch(id: string) {
  try {
    return (await ask(BoardBranchDocument, { id })).branch;
  } catch (error) {
    // A mistyped address is as good as none.
    if (errorCode(error) === "BAD_REQUEST") return null;
    throw error;
  }
}

/** The board is public, so there is nobody to sign in. */
export function Gate() {
  const id = useStore(branchId);
  return id ? <Chosen key={id} id={id} /> : <Choice />;
}

function Choice() {
  const { data, problem } = useAsked(loadBranches);
  return data ? <BranchChoice branches={data} choose={branchId.set} /> : <Waiting problem={problem} />;
}

function Chosen({ id }: { id: string }) {
  const { data, problem } = useAsked(useCallback(() => loadBranch(id), [id]));
  if (data === null) return <Choice />;
  return data ? <Board branch={data} leave={() => branchId.set("")} /> : <Waiting problem={problem} />;
}
