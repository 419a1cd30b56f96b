import { type ReactNode, useMemo } from "react";
import { encode } from "uqr";
import { Picture } from "./elements";

function draw(text: string): string {
  const { size, data } = encode(text, { ecc: "M", border: 3 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges"><path d="M0 0h${size}v${size}H0z" fill="#fff"/><path d="${path}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  return <Picture className="qr" src={useMemo(() => draw(text), [text])} label={label} />;
}
