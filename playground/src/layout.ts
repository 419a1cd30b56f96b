import { useGraphiQL } from "@graphiql/react";
import { useEffect } from "react";

/** GraphiQL's own split hides all but five lines of variables, and has no setting. A dragged split is kept. */
export function makeRoomForVariables(): void {
  const key = "graphiql:secondaryEditorFlex";
  if (!localStorage.getItem(key)) localStorage.setItem(key, "1.6");
}

/** The examples explain themselves in comments, which must be readable at any width. */
export function useWrappedLines(): void {
  const editor = useGraphiQL((state) => state.queryEditor);
  useEffect(() => editor?.updateOptions({ wordWrap: "on" }), [editor]);
}

/** There are more examples than fit in the strip of tabs. */
export function useOpenTabInView(): void {
  const index = useGraphiQL((state) => state.activeTabIndex);
  useEffect(() => {
    document.getElementById(`graphiql-session-tab-${index}`)?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [index]);
}
