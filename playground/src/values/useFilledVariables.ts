import { useGraphiQL } from "@graphiql/react";
import { applyEdits, modify, type ParseError, parse } from "jsonc-parser";
import { useLayoutEffect } from "react";
import { createStore } from "zustand";
import { persist } from "zustand/middleware";
import type { Variables } from "../api/request";
import { same, valuesFor, writable } from "./fill";
import { useKnownValues } from "./known";

// By tab id, and stored as long as GraphiQL stores its tabs, so that last week's ids are not taken for typed ones.
const written = createStore<Record<string, Variables>>()(persist(() => ({}), { name: "canteen:written" }));

const formattingOptions = { insertSpaces: true, tabSize: 2 };

/** Keeps the open tab's Variables pane filled with what earlier operations returned. */
export function useFilledVariables(): void {
  const known = useKnownValues();
  const editor = useGraphiQL((state) => state.variableEditor);
  const operations = useGraphiQL((state) => state.operations);
  const tabId = useGraphiQL((state) => state.tabs[state.activeTabIndex]?.id);

  useLayoutEffect(() => {
    if (!editor || !operations || !tabId) return;
    const before = editor.getValue().trim() || "{}";
    const mistakes: ParseError[] = [];
    const current: unknown = parse(before, mistakes, { allowTrailingComma: true });
    // Text that is half typed is left alone.
    if (mistakes.length > 0 || !isObject(current)) return;

    const last = written.getState()[tabId] ?? {};
    const values = writable(valuesFor(operations, known), current, last);
    const changes = Object.entries(values).filter(([name, value]) => !same(current[name], value));
    if (changes.length === 0) return;
    editor.setValue(
      changes.reduce(
        (text, [name, value]) => applyEdits(text, modify(text, [name], value, { formattingOptions })),
        before,
      ),
    );
    written.setState({ [tabId]: { ...last, ...values } });
  }, [editor, operations, tabId, known]);
}

function isObject(value: unknown): value is Variables {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
