import { Result } from "antd";
import { Suspense } from "react";
import { Link, Navigate, Route, Routes } from "react-router";
import { texts } from "../../shared/i18n";
import { Loading } from "../kit/states";
import { hasPlace, isAllowed, listedRoutes, type PageRoute } from "./area";
import { routes } from "./areas";
import { Boundary } from "./Boundary";
import { useScope } from "./scope";

const t = texts({
  notFound: ["There is no such page", "页面不存在"],
  notAllowed: ["Your role does not allow this page", "您没有权限访问此页面"],
  askManager: ["A manager can give you the permission.", "如有需要，请联系管理员开通权限。"],
  noBranch: ["There is no branch yet", "还没有门店"],
  noRestaurant: ["There is no restaurant yet", "还没有餐厅"],
  addFirst: ["Add one under Organisation first.", "请先在“组织”中添加。"],
  nothing: ["There is nothing here for you yet", "暂无可用的页面"],
  home: ["Go to the first page", "返回首页"],
});

function Notice({ title, hint, home = true }: { title: string; hint?: string; home?: boolean }) {
  return (
    <div className="page">
      <Result title={<h1>{title}</h1>} subTitle={hint} extra={home && <Link to="/">{t.home}</Link>} />
    </div>
  );
}

function Home() {
  const [first] = listedRoutes(routes, useScope());
  return first ? <Navigate to={first.path} replace /> : <Notice title={t.nothing} home={false} />;
}

function Guarded({ route }: { route: PageRoute }) {
  const scope = useScope();
  if (!isAllowed(route, scope)) return <Notice title={t.notAllowed} hint={t.askManager} />;
  if (!hasPlace(route, scope))
    return <Notice title={scope.restaurant ? t.noBranch : t.noRestaurant} hint={t.addFirst} />;
  // A page starts afresh at another place, so that nothing typed for one branch is sent to the next.
  const placeId = route.needs === "branch" || route.needs === "restaurant" ? scope[route.needs]?.id : "";
  return (
    <Boundary key={`${route.path} ${placeId}`}>
      <title>{`${route.title} · Canteen`}</title>
      <Suspense fallback={<Loading />}>
        <route.page />
      </Suspense>
    </Boundary>
  );
}

export function Pages() {
  return (
    <Routes>
      <Route index element={<Home />} />
      {routes.map((route) => (
        <Route key={route.path} path={route.path} element={<Guarded route={route} />} />
      ))}
      <Route path="*" element={<Notice title={t.notFound} />} />
    </Routes>
  );
}
