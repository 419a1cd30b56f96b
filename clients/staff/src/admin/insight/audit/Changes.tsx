import { Button } from "antd";
import { Fragment, useState } from "react";
import { listOf, texts } from "../../../shared/i18n";
import * as named from "../../../shared/labels";
import { formatMoney } from "../../../shared/money";
import { words } from "../../../shared/words";
import { useScope } from "../../shell/scope";
import type { AuditRowFragment } from "./audit.graphql";
import { fieldLabels } from "./auditTexts";
import "../insight.css";

const t = texts({ more: ["Show all", "展开全部"], less: ["Show less", "收起"] });

const MONEY = new Set("price priceDelta surcharge packagingFee fee minimum amount subsidyPerMeal".split(" "));
const FREE_TEXT = new Set("name description username department area station reason address memberNumber".split(" "));
const ENUMS = new Map(
  [
    named.permissionLabels,
    named.allergenLabels,
    named.mealPeriodLabels,
    named.weekdayLabels,
    named.fulfilmentLabels,
  ].flatMap((each) => Object.entries<string>(each)),
);
const [FIELDS, CHARACTERS] = [3, 90];

function nameOf(field: string): string {
  return fieldLabels[field] ?? field;
}

function describe(field: string, value: unknown, currency?: string): string {
  if (value === null) return "–";
  if (typeof value === "boolean") return value ? words.yes : words.no;
  if (typeof value === "number") return currency && MONEY.has(field) ? formatMoney(value, currency) : String(value);
  if (typeof value !== "object") return (!FREE_TEXT.has(field) && ENUMS.get(String(value))) || String(value);
  if (Array.isArray(value)) return listOf(value.map((each) => describe(field, each, currency))) || words.none;
  const parts = Object.entries(value).filter(([key, part]) => key !== "id" && part !== null);
  return `(${listOf(parts.map(([key, part]) => `${nameOf(key)}: ${describe(key, part, currency)}`))})`;
}

export function Changes({ entry }: { entry: AuditRowFragment }) {
  const [whole, setWhole] = useState(false);
  const currency = useScope().restaurants.find(({ id }) => id === entry.restaurantId)?.currency;
  const changes = entry.changes.map(({ field, before, after }) => {
    const read = (json: string | null) => describe(field, JSON.parse(json ?? "null"), currency);
    return { field, before: read(before), after: read(after) };
  });
  const long =
    changes.length > FIELDS || changes.some(({ before, after }) => Math.max(before.length, after.length) > CHARACTERS);
  const cut = (text: string) => (whole || text.length <= CHARACTERS ? text : `${text.slice(0, CHARACTERS)}…`);
  return (
    <>
      <dl className="changes">
        {changes.slice(0, whole ? undefined : FIELDS).map(({ field, before, after }) => (
          <Fragment key={field}>
            <dt className="muted">{nameOf(field)}</dt>
            <dd>
              {entry.action !== "CREATED" && <span className="muted">{cut(before)} → </span>}
              {cut(after)}
            </dd>
          </Fragment>
        ))}
      </dl>
      {long && (
        <Button type="link" size="small" style={{ padding: 0 }} onClick={() => setWhole(!whole)}>
          {whole ? t.less : t.more}
        </Button>
      )}
    </>
  );
}
