import { Form, Input, Switch } from "antd";
import { useNavigate } from "react-router";
import type { RestaurantInput, RestaurantPatch } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { FormDialog } from "../kit/FormDialog";
import { place } from "../shell/scope";
import { CurrencyField, ManagerFields } from "./fields";
import { RestaurantCreateDocument, type RestaurantRowFragment, RestaurantUpdateDocument } from "./restaurants.graphql";

export const restaurantWords = texts({
  add: ["New restaurant", "新建餐厅"],
  edit: ["Restaurant settings", "餐厅设置"],
  manager: [
    "Its manager can do everything in the restaurant and in all its branches.",
    "餐厅负责人拥有本餐厅及其所有门店的全部权限。",
  ],
  single: ["One device for each employee", "每位员工限一台设备登录"],
  singleHint: ["A new sign-in ends that employee's earlier ones.", "新的登录会使该员工此前的登录失效。"],
});
const t = restaurantWords;

export function NewRestaurantDialog({ onClose }: { onClose(): void }) {
  const navigate = useNavigate();
  return (
    <FormDialog
      title={t.add}
      submit={(input: RestaurantInput) => send(RestaurantCreateDocument, { input })}
      onDone={({ restaurant }) => {
        // It can do nothing until it has a branch.
        place.set(restaurant?.id);
        void navigate("/branches");
      }}
      onClose={onClose}
    >
      <Form.Item name="name" label={words.name} rules={[required]}>
        <Input />
      </Form.Item>
      <CurrencyField />
      <ManagerFields>{t.manager}</ManagerFields>
    </FormDialog>
  );
}

export function RestaurantDialog({ restaurant, onClose }: { restaurant: RestaurantRowFragment; onClose(): void }) {
  return (
    <FormDialog<RestaurantPatch>
      title={t.edit}
      initialValues={restaurant}
      submit={(input) => send(RestaurantUpdateDocument, { id: restaurant.id, input })}
      onClose={onClose}
    >
      <Form.Item name="name" label={words.name} rules={[required]}>
        <Input />
      </Form.Item>
      <Form.Item name="singleSignIn" label={t.single} extra={t.singleHint}>
        <Switch />
      </Form.Item>
    </FormDialog>
  );
}
