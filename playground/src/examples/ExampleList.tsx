import { useGraphiQL, useGraphiQLActions } from "@graphiql/react";
import { useEffect } from "react";
import { actFor } from "../identity/identities";
import { audienceOf, type Example, examples } from "./catalog";
import { useProgress } from "./progress";

export function ExampleList() {
  const tabs = useGraphiQL((state) => state.tabs);
  const openTab = useGraphiQL((state) => state.tabs[state.activeTabIndex]);
  const editor = useGraphiQL((state) => state.queryEditor);
  const { addTab, changeTab, setOperationFacts, updateActiveTabValues } = useGraphiQLActions();
  const ran = useProgress((state) => state.ran);
  const audience = audienceOf(openTab?.query ?? "");
  const openTabId = openTab?.id;

  useEffect(() => {
    if (openTabId && audience) actFor(audience);
  }, [openTabId, audience]);

  function open({ name, query, operation }: Example) {
    const index = tabs.findIndex(({ title }) => title === name);
    if (index >= 0) return changeTab(index);
    addTab();
    editor?.setValue(query);
    updateActiveTabValues({ query, operationName: name });
    // GraphiQL parses an edit only after a pause, during which Run would send no variables.
    setOperationFacts({ operationName: name, operations: [operation] });
  }

  return (
    <nav aria-label="Examples">
      <h2>Examples</h2>
      <p>Open each in turn and run it. Ids carry over by themselves.</p>
      <ol>
        {examples.map((example) => (
          <li key={example.name} data-ran={ran.has(example.query)}>
            <button
              type="button"
              aria-current={openTab?.title === example.name}
              disabled={!editor}
              onClick={() => open(example)}
            >
              <span>{example.name}</span> <small>{example.audience}</small>
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}
