import { usePortalContainer } from "@graphiql/react";
import { GraphiQL } from "graphiql";
import { createPortal } from "react-dom";
import { transport } from "./api/transport";
import { examples } from "./examples/catalog";
import { ExampleList } from "./examples/ExampleList";
import { Prerequisite } from "./examples/Prerequisite";
import { IdentityPicker } from "./identity/IdentityPicker";
import { useOpenTabInView, useWrappedLines } from "./layout";
import { LivePanel } from "./live/LivePanel";
import { noteOpenTab } from "./live/tabSubscriptions";
import { useFilledVariables } from "./values/useFilledVariables";

const defaultTabs = examples.map(({ query }) => ({ query }));

export function Playground() {
  return (
    <GraphiQL
      brand={<strong>Canteen playground</strong>}
      transport={transport}
      defaultTabs={defaultTabs}
      defaultEditorToolsVisibility="variables"
      onTabChange={noteOpenTab}
    >
      <GraphiQL.Footer>
        <LivePanel />
      </GraphiQL.Footer>
      <Guide />
    </GraphiQL>
  );
}

function Guide() {
  useFilledVariables();
  useWrappedLines();
  useOpenTabInView();
  // Inside GraphiQL's container, where its theme applies.
  const container = usePortalContainer();
  if (!container) return null;
  return createPortal(
    <aside className="guide" aria-label="Guide">
      <IdentityPicker />
      <ExampleList />
      <Prerequisite />
    </aside>,
    container,
  );
}
