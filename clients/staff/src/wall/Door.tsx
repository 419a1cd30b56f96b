import { type ReactNode, useState } from "react";
import { language, otherLanguage, switchLanguage, texts } from "../shared/i18n";
import { words } from "../shared/words";
import type { WallBranchFragment } from "./wall.graphql";

const t = texts({
  choose: ["Choose a branch", "选择门店"],
  none: ["There is no branch yet. Add one in the back office.", "还没有门店，请先在管理后台添加。"],
});

const LISTED = 30;

export function LanguageButton() {
  return (
    <button type="button" lang={otherLanguage.code} onClick={() => switchLanguage()}>
      {otherLanguage.name}
    </button>
  );
}

/** The frame of whatever comes before the screen itself. */
export function Door({ title, children, extra }: { title: string; children?: ReactNode; extra?: ReactNode }) {
  return (
    <main className="door">
      <h1>{title}</h1>
      {children}
      <footer>
        <LanguageButton />
        {extra}
      </footer>
    </main>
  );
}

export function Waiting({ problem }: { problem?: string }) {
  return <Door title={words.loading}>{problem && <p role="alert">{problem}</p>}</Door>;
}

interface Choice {
  branches: WallBranchFragment[];
  choose(id: string): void;
  extra?: ReactNode;
}

export function BranchChoice({ branches, choose, extra }: Choice) {
  const [text, setText] = useState("");
  const wanted = text.trim().toLocaleLowerCase(language);
  const found = branches.filter((each) => `${each.name} ${each.restaurant.name}`.toLowerCase().includes(wanted));
  return (
    <Door title={t.choose} extra={extra}>
      {branches.length === 0 && <p>{t.none}</p>}
      {branches.length > LISTED && (
        <label>
          {words.search}
          <input type="search" value={text} onChange={(event) => setText(event.target.value)} />
        </label>
      )}
      {found.slice(0, LISTED).map(({ id, name, restaurant }) => (
        <button key={id} type="button" className="choice" onClick={() => choose(id)}>
          {name} <small>{restaurant.name}</small>
        </button>
      ))}
    </Door>
  );
}
