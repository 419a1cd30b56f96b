import { CheckOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import { Button } from "antd";
import { useNavigate } from "react-router";
import { texts } from "../../../shared/i18n";
import { Panel } from "../../kit/Panel";
import { Loaded } from "../../kit/states";
import { useScope } from "../../shell/scope";
import { WorkbenchProgressDocument, type WorkbenchProgressQuery } from "./workbench.graphql";

const t = texts({
  title: ["Get to your first order", "完成第一笔订单"],
  progress: [
    (done: number, all: number) => `${done} of ${all} done`,
    (done: number, all: number) => `已完成 ${done}/${all}`,
  ],
  done: ["Done", "已完成"],
  restaurant: ["Add a restaurant", "添加餐厅"],
  restaurantWhy: ["The business itself, with its currency and its manager.", "经营主体，包含币种和管理员。"],
  branch: ["Add a branch", "添加门店"],
  branchWhy: ["A place that serves meals. It starts open, all day.", "供餐的场所，创建后默认全天营业。"],
  category: ["Add a category", "添加分类"],
  categoryWhy: ["A section of the menu, such as Noodles or Drinks.", "菜单的分区，例如“面食”“饮品”。"],
  dish: ["Add a dish", "添加菜品"],
  dishWhy: [
    "A name and a price are enough. A whole menu can be imported.",
    "填写名称和价格即可，也可以用表格导入整份菜单。",
  ],
  order: ["Take an order", "点第一单"],
  orderWhy: ["At the counter, for cash. No payment account is needed yet.", "在收银台用现金下单，无需先配置支付账户。"],
  serve: ["Serve it", "完成订单"],
  serveWhy: ["Confirm it, mark it ready, and hand it over.", "接单、出餐，然后交付。"],
});

function Steps({ progress }: { progress?: WorkbenchProgressQuery }) {
  const { restaurant, branch } = useScope();
  const navigate = useNavigate();
  const steps: [name: string, why: string, page: string, done: boolean][] = [
    [t.restaurant, t.restaurantWhy, "/restaurants", !!restaurant],
    [t.branch, t.branchWhy, "/branches", !!branch],
    [t.category, t.categoryWhy, "/categories", !!progress?.categories.length],
    [t.dish, t.dishWhy, "/dishes", !!progress?.dishes.nodes.length],
    [t.order, t.orderWhy, "/counter", !!progress?.placed?.nodes.length],
    [t.serve, t.serveWhy, "/orders", false],
  ];
  const next = steps.findIndex(([, , , done]) => !done);
  return (
    <Panel
      title={t.title}
      extra={<span className="muted">{t.progress(steps.filter(([, , , done]) => done).length, steps.length)}</span>}
    >
      <ol className="checklist">
        {steps.map(([name, why, page, done], index) => (
          <li key={page}>
            <span className={done ? "checklist-mark done" : "checklist-mark"}>
              {done ? <CheckOutlined aria-label={t.done} /> : index + 1}
            </span>
            <div>
              <strong>{name}</strong>
              <div className="muted">{why}</div>
            </div>
            {index === next && (
              <Button type="primary" onClick={() => navigate(page)}>
                {name}
              </Button>
            )}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

function BranchSteps({ branchId }: { branchId: string }) {
  const query = useQuery(WorkbenchProgressDocument, { variables: { branchId }, fetchPolicy: "no-cache" });
  // Most branches are past it, and should not see its outline come and go.
  if (!query.data && !query.error) return null;
  return (
    <Loaded query={query}>{(progress) => !progress.completed?.nodes.length && <Steps progress={progress} />}</Loaded>
  );
}

/** For a manager, who can take every step, until the branch has completed an order. */
export function Checklist() {
  const { branch } = useScope();
  return branch ? <BranchSteps key={branch.id} branchId={branch.id} /> : <Steps />;
}
