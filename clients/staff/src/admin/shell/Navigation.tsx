import { DesktopOutlined } from "@ant-design/icons";
import { Menu } from "antd";
import { useEffect, useState } from "react";
import { Link, useLocation } from "react-router";
import { texts } from "../../shared/i18n";
import { listedRoutes } from "./area";
import { areas } from "./areas";
import { useScope } from "./scope";

const t = texts({
  pages: ["Pages", "页面导航"],
  screens: ["Screens", "大屏"],
  kitchen: ["Kitchen screen", "后厨屏"],
  board: ["Pickup board", "取餐屏"],
});

function screenLink(path: string, title: string, branchId: string) {
  return {
    key: path,
    label: (
      <a href={`${path}?branch=${branchId}`} target="_blank" rel="noreferrer">
        {title}
      </a>
    ),
  };
}

export function Navigation({ onNavigate }: { onNavigate?: () => void }) {
  const scope = useScope();
  const { pathname } = useLocation();
  const groups = areas
    .map(({ title, icon, routes }) => ({
      key: title,
      label: title,
      icon,
      children: listedRoutes(routes, scope).map(({ path, title }) => ({
        key: path,
        label: <Link to={path}>{title}</Link>,
      })),
    }))
    .filter(({ children }) => children.length > 0);
  if (scope.branch && scope.can("VIEW_ORDERS")) {
    const children = [
      screenLink("/kitchen", t.kitchen, scope.branch.id),
      screenLink("/board", t.board, scope.branch.id),
    ];
    groups.push({ key: t.screens, label: t.screens, icon: <DesktopOutlined aria-hidden />, children });
  }

  const [current] = groups
    .flatMap((group) => group.children.map(({ key }) => ({ path: key, group: group.key })))
    .filter(({ path }) => `${pathname}/`.startsWith(`${path}/`))
    .sort((a, b) => b.path.length - a.path.length);
  const group = current?.group;
  const [open, setOpen] = useState<string[]>(group ? [group] : []);
  useEffect(() => setOpen((keys) => (group && !keys.includes(group) ? [...keys, group] : keys)), [group]);

  return (
    <nav aria-label={t.pages}>
      <Menu
        mode="inline"
        inlineIndent={20}
        items={groups}
        selectedKeys={current ? [current.path] : []}
        openKeys={open}
        onOpenChange={setOpen}
        onClick={onNavigate}
      />
    </nav>
  );
}
