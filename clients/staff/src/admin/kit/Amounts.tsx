import { Fragment } from "react";
import { texts } from "../../shared/i18n";
import { useFormat } from "./useFormat";
import "./Amounts.css";

export const amountNames = texts({
  discount: ["Discount", "优惠"],
  packagingFee: ["Packaging", "打包费"],
  deliveryFee: ["Delivery fee", "配送费"],
  total: ["Total", "合计"],
  paid: ["Paid", "已付"],
  refunded: ["Refunded", "已退"],
  due: ["To pay", "待付"],
});

interface Props {
  of: { discount: number; packagingFee: number; deliveryFee: number; total: number };
  /** Further rows, below the total. */
  after?: [name: string, amount: number][];
}

/** The foot of a bill. Of its rows, only the total is shown when it is zero. */
export function Amounts({ of, after = [] }: Props) {
  const { money } = useFormat();
  const rows: [string, number][] = [
    [amountNames.discount, -of.discount],
    [amountNames.packagingFee, of.packagingFee],
    [amountNames.deliveryFee, of.deliveryFee],
    [amountNames.total, of.total],
    ...after,
  ];
  return (
    <dl className="amounts">
      {rows.map(([name, amount]) => {
        const className = name === amountNames.total ? "strong" : "muted";
        if (amount === 0 && name !== amountNames.total) return null;
        return (
          <Fragment key={name}>
            <dt className={className}>{name}</dt>
            <dd className={className}>{money(amount)}</dd>
          </Fragment>
        );
      })}
    </dl>
  );
}
