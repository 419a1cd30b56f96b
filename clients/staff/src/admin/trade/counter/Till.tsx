import { useQuery } from "@apollo/client/react";
import { Alert, Button, Flex, type InputRef } from "antd";
import { type Dispatch, type ReactNode, type SetStateAction, useEffect, useRef, useState } from "react";
import { ask } from "../../../shared/client";
import { texts } from "../../../shared/i18n";
import { Amounts } from "../../kit/Amounts";
import { Failure } from "../../kit/states";
import { Holder, identify } from "./badges";
import { Checkout } from "./Checkout";
import { ChoiceDialog, hasChoices } from "./ChoiceDialog";
import {
  type CounterEntryFragment,
  type CounterMenuFragment,
  CounterQuoteDocument,
  CounterSearchDocument,
} from "./counter.graphql";
import { useStrayKeys } from "./keyboard";
import { entriesOf, MenuPane } from "./MenuPane";
import { Receipt, type ReceiptProps } from "./Receipt";
import { type CounterBranch, SaleFields } from "./SaleFields";
import { type Choice, linesOf, newSale, readEntry, type Sale, withItem, withMore } from "./sale";
import { Ticket } from "./Ticket";
import { useQueue } from "./useQueue";

const t = texts({
  sale: ["This sale", "当前订单"],
  clear: ["Clear", "清空"],
  remove: ["Remove the member", "移除会员"],
  unknown: [
    (text: string) => `“${text}” is no dish, badge or pay code.`,
    (text: string) => `找不到与“${text}”对应的菜品、会员卡或付款码。`,
  ],
  soldOut: [(name: string) => `${name} is sold out.`, (name: string) => `${name}已售罄。`],
});

export interface SaleState {
  sale: Sale;
  setSale: Dispatch<SetStateAction<Sale>>;
}

interface Props extends SaleState {
  branch: CounterBranch;
  menu: CounterMenuFragment;
  mealSelect: ReactNode;
  onSold(): void;
}

const NOTHING = { discount: 0, packagingFee: 0, deliveryFee: 0, total: 0 };

export function Till({ branch, menu, mealSelect, sale, setSale, onSold }: Props) {
  const branchId = branch.id;
  const meal = { date: menu.meal.date, period: menu.meal.period };
  const details = { ...sale.details, fulfilment: sale.details.fulfilment ?? branch.fulfilments[0] ?? "PICKUP" };
  const { fulfilment } = details;
  const box = useRef<InputRef>(null);
  useStrayKeys(box);
  const queue = useQueue();
  const [choosing, setChoosing] = useState<{ entry: CounterEntryFragment; quantity: number }[]>([]);
  const [receipt, setReceipt] = useState<ReceiptProps>();
  const empty = sale.lines.length === 0;
  const pricing = useQuery(CounterQuoteDocument, {
    variables: { branchId, meal, fulfilment, lines: linesOf(sale), member: sale.member?.shown },
    skip: empty,
    fetchPolicy: "no-cache",
  });
  const quote = empty ? undefined : pricing.data?.quote;

  function add(entry: CounterEntryFragment, choice: Choice, quantity: number): void {
    setSale((sale) => withItem(sale, entry.item.name, choice, quantity));
  }

  function pick(entry: CounterEntryFragment, quantity = 1): void {
    setReceipt(undefined);
    if (hasChoices(entry)) setChoosing((waiting) => [...waiting, { entry, quantity }]);
    else add(entry, { itemId: entry.item.id }, quantity);
  }

  async function enter(typed: string, rank: number): Promise<string | undefined> {
    const { quantity, text } = readEntry(typed);
    if (!text) return t.unknown(typed);
    const [member, { menuSearch }] = await Promise.all([
      text === typed ? identify(branchId, text) : undefined,
      ask(CounterSearchDocument, { branchId, meal, text }),
    ]);
    const entry = entriesOf(menu, menuSearch)[rank];
    if (member) setSale((sale) => ({ ...sale, member }));
    else if (!entry) return t.unknown(text);
    else if (entry.soldOut) return t.soldOut(entry.item.name);
    else pick(entry, quantity);
    return undefined;
  }

  function changeLastLine(portions: number): void {
    queue.push(async () => void setSale((sale) => withMore(sale, sale.lines.at(-1)?.key ?? "", portions)));
  }

  function startAgain(last?: ReceiptProps): void {
    setSale(newSale(fulfilment));
    setReceipt(last);
    queue.dismiss();
    box.current?.focus();
  }

  const [asking] = choosing;
  useEffect(() => {
    if (!asking) box.current?.focus();
  }, [asking]);

  return (
    <div className="counter-sale">
      <MenuPane
        menu={menu}
        meal={meal}
        box={box}
        notice={queue.problem && <Alert type="error" showIcon title={queue.problem} />}
        onPick={(entry) => {
          queue.dismiss();
          pick(entry);
        }}
        onEnter={(typed, rank) => queue.push(() => enter(typed, rank))}
        onLastLine={changeLastLine}
      />
      <section className="panel counter-ticket" aria-label={t.sale}>
        <Flex justify="space-between" gap={8}>
          {mealSelect}
          <Button type="text" disabled={empty && !sale.member} onClick={() => startAgain()}>
            {t.clear}
          </Button>
        </Flex>
        {receipt && empty ? (
          <Receipt {...receipt} />
        ) : (
          <Ticket
            lines={sale.lines}
            quote={quote}
            onMore={(key, more) => setSale((sale) => withMore(sale, key, more))}
          />
        )}
        {sale.member && (
          <Alert
            type="info"
            title={<Holder holder={sale.member.holder} />}
            closable={{
              "aria-label": t.remove,
              closeIcon: true,
              onClose: () => setSale({ ...sale, member: undefined }),
            }}
          />
        )}
        <SaleFields
          branch={branch}
          menu={menu}
          details={details}
          onChange={(details) => setSale({ ...sale, details })}
        />
        {!empty && pricing.error && <Failure error={pricing.error} retry={() => pricing.refetch()} />}
        <Amounts of={empty ? NOTHING : (quote ?? pricing.previousData?.quote ?? NOTHING)} />
        <Checkout
          sale={sale}
          fulfilment={fulfilment}
          meal={meal}
          total={quote?.total}
          entering={queue.busy}
          stalled={empty || !!pricing.error || quote === null || !!asking}
          problem={queue.problem}
          box={box}
          onSold={(last) => {
            startAgain(last);
            onSold();
          }}
          onStale={() => void pricing.refetch().catch(() => undefined)}
        />
      </section>
      {asking && (
        <ChoiceDialog
          key={`${asking.entry.id} ${choosing.length}`}
          entry={asking.entry}
          onChosen={(choice) => add(asking.entry, choice, asking.quantity)}
          onClose={() => setChoosing((waiting) => waiting.slice(1))}
        />
      )}
    </div>
  );
}
