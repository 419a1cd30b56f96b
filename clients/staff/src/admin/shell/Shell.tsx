import { MenuOutlined, UserOutlined } from "@ant-design/icons";
import { Button, Drawer, Dropdown, Grid } from "antd";
import { Suspense, useState } from "react";
import { Link } from "react-router";
import { texts } from "../../shared/i18n";
import { signOut } from "../../shared/signIn";
import { words } from "../../shared/words";
import { listedRoutes } from "./area";
import { areas, routes } from "./areas";
import { Brand, LanguageButton } from "./Brand";
import { Navigation } from "./Navigation";
import { OfflineBanner } from "./OfflineBanner";
import { Pages } from "./Pages";
import { PlaceSwitcher } from "./PlaceSwitcher";
import { useScope } from "./scope";

const t = texts({ menu: ["Open the navigation", "打开导航"] });

function AccountMenu() {
  const scope = useScope();
  const items = [
    ...listedRoutes(routes, scope, "account").map(({ path, title }) => ({
      key: path,
      label: <Link to={path}>{title}</Link>,
    })),
    { key: "out", label: words.signOut, onClick: signOut },
  ];
  return (
    <Dropdown menu={{ items }} trigger={["click"]} placement="bottomRight">
      <Button type="text" icon={<UserOutlined aria-hidden />}>
        {scope.viewer.name ?? scope.viewer.username}
      </Button>
    </Dropdown>
  );
}

function NavigationDrawer() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button type="text" aria-label={t.menu} icon={<MenuOutlined aria-hidden />} onClick={() => setOpen(true)} />
      <Drawer
        open={open}
        onClose={() => setOpen(false)}
        placement="left"
        size={260}
        title={<Brand />}
        styles={{ body: { padding: 0 } }}
      >
        <Navigation onNavigate={() => setOpen(false)} />
      </Drawer>
    </>
  );
}

export function Shell() {
  const narrow = Grid.useBreakpoint().lg === false;
  return (
    <div className="shell">
      {!narrow && (
        <aside className="shell-side no-print">
          <Brand />
          <Navigation />
        </aside>
      )}
      <div className="shell-body">
        <header className="shell-top no-print">
          <div className="shell-header">
            {narrow && <NavigationDrawer />}
            <PlaceSwitcher />
            <Suspense>{areas.map(({ title, headerItem: Item }) => Item && <Item key={title} />)}</Suspense>
            <LanguageButton />
            <AccountMenu />
          </div>
          <OfflineBanner />
        </header>
        <main className="shell-main">
          <Pages />
        </main>
      </div>
    </div>
  );
}
