import { type ReactNode, useId } from "react";
import "./Panel.css";

interface Props {
  title: string;
  /** Beside the title. */
  extra?: ReactNode;
  /** For a table, which reaches the edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, extra, flush, children }: Props) {
  const id = useId();
  return (
    <section className="panel titled-panel" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {extra}
      </header>
      <div className={flush ? "flush" : undefined}>{children}</div>
    </section>
  );
}
