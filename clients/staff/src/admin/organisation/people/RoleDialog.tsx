import { Button, Checkbox, Flex, Form, Input } from "antd";
import type { Permission, RoleInput } from "../../../schema.graphql";
import { labels, optionsOf, texts } from "../../../shared/i18n";
import { permissionLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import { required } from "../../kit/ApiForm";
import { send } from "../../kit/actions";
import { FormDialog } from "../../kit/FormDialog";
import { useScope } from "../../shell/scope";
import { RoleCreateDocument, type RoleRowFragment, RoleUpdateDocument } from "./roles.graphql";
import type { Where } from "./workplace";
import "../organisation.css";

export const roleWords = texts({
  add: ["New role", "新建角色"],
  edit: ["Edit role", "编辑角色"],
  permissions: ["Permissions", "权限"],
  start: ["Start from", "常用角色"],
  cook: ["Cook", "厨师"],
  cashier: ["Cashier", "收银员"],
  waiter: ["Waiter", "服务员"],
  chef: ["Head chef", "厨师长"],
});
const t = roleWords;

const hints = labels<Permission>({
  VIEW_ORDERS: ["Read orders and watch them live.", "查看订单及其实时动态。"],
  HANDLE_ORDERS: ["Confirm, cook and hand over.", "接单、出餐和交付。"],
  CANCEL_ORDERS: ["Also reject them and write them off.", "包括拒单和核销坏账。"],
  TAKE_ORDERS: ["Work the counter, and top up wallets.", "柜台点单、收款和钱包充值。"],
  SERVE_TABLES: ["Open, move, close and clear tables.", "开台、换台、结台和清台。"],
  MANAGE_TABLES: ["Add tables and print their QR codes.", "添加桌台并打印桌码。"],
  MANAGE_CATALOG: ["Categories, dishes and set meals.", "分类、菜品和套餐。"],
  MANAGE_MENUS: ["Publish menus and plan meals.", "发布菜单和排餐。"],
  MANAGE_STOCK: ["Set portions, and mark sold out.", "设置份数和沽清。"],
  MANAGE_BRANCHES: ["Settings, hours, slots and printers.", "设置、营业时间、时段和打印机。"],
  MANAGE_EMPLOYEES: ["Employees and roles.", "员工和角色。"],
  MANAGE_MEMBERS: ["The roster. Head office only.", "会员名册，仅对餐厅级员工生效。"],
  MANAGE_WALLETS: ["Subsidy, balances. Head office only.", "补贴和余额，仅对餐厅级员工生效。"],
  MANAGE_PAYMENTS: ["WeChat and Stripe. Head office only.", "微信和 Stripe，仅对餐厅级员工生效。"],
  VIEW_REPORTS: ["Sales, daily closes and statements.", "销售报表、日结和月结单。"],
  VIEW_AUDIT_LOG: ["Who changed what.", "查看操作记录。"],
  MANAGE_RESTAURANTS: ["For the platform's staff only.", "仅对平台员工生效。"],
});

const STARTS: RoleInput[] = [
  { name: t.cook, permissions: ["VIEW_ORDERS", "HANDLE_ORDERS", "MANAGE_STOCK"] },
  { name: t.cashier, permissions: ["VIEW_ORDERS", "HANDLE_ORDERS", "TAKE_ORDERS"] },
  { name: t.waiter, permissions: ["VIEW_ORDERS", "TAKE_ORDERS", "SERVE_TABLES"] },
  { name: t.chef, permissions: ["VIEW_ORDERS", "HANDLE_ORDERS", "MANAGE_CATALOG", "MANAGE_MENUS", "MANAGE_STOCK"] },
];

export function RoleDialog({ role, where, onClose }: { role?: RoleRowFragment; where?: Where; onClose(): void }) {
  const { can } = useScope();
  const [form] = Form.useForm<RoleInput>();
  const starts = role ? [] : STARTS.filter(({ permissions }) => permissions.every((each) => can(each)));
  const options = optionsOf(permissionLabels)
    .filter(({ value }) => can(value) || role?.permissions.includes(value))
    .map(({ value, label }) => ({
      value,
      label: (
        <>
          {label} <small className="muted">{hints[value]}</small>
        </>
      ),
    }));
  return (
    <FormDialog<RoleInput>
      title={role ? t.edit : t.add}
      width={900}
      form={form}
      initialValues={role ?? { permissions: [] }}
      submit={(input) =>
        role ? send(RoleUpdateDocument, { id: role.id, input }) : send(RoleCreateDocument, { ...where, input })
      }
      onClose={onClose}
    >
      {starts.length > 0 && (
        <Flex gap={8} align="center" wrap style={{ marginBottom: 16 }}>
          <span className="muted">{t.start}</span>
          {starts.map((start) => (
            <Button key={start.name} size="small" onClick={() => form.setFieldsValue(start)}>
              {start.name}
            </Button>
          ))}
        </Flex>
      )}
      <Form.Item name="name" label={words.name} rules={[required]}>
        <Input />
      </Form.Item>
      <Form.Item name="permissions" label={t.permissions}>
        <Checkbox.Group aria-label={t.permissions} className="permission-choices" options={options} />
      </Form.Item>
    </FormDialog>
  );
}
