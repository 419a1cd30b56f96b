import { ask } from "../shared/client";
import { texts } from "../shared/i18n";
import { allPages } from "../shared/pages";
import { forgetSession, session } from "../shared/session";
import { signOut } from "../shared/signIn";
import { useStore } from "../shared/store";
import { words } from "../shared/words";
import { BranchChoice, Door, Waiting } from "../wall/Door";
import { useAsked } from "../wall/useAsked";
import { KitchenBranchesDocument, KitchenViewerDocument } from "./gate.graphql";
import { Kitchen } from "./Kitchen";
import { branchId, station } from "./preferences";
import { SignIn } from "./SignIn";

const t = texts({
  password: ["Choose a new password first", "请先设置新密码"],
  backOffice: ["Change it in the back office, then come back", "前往管理后台修改，然后回到此页"],
  forbidden: ["This account may not view orders", "此账号无权查看订单"],
  askManager: [
    "Ask a manager for a role that can, or sign in as someone else.",
    "请联系店长分配权限，或换一个账号登录。",
  ],
});

async function loadViewer() {
  const asking = session.get();
  const { staffViewer: viewer } = await ask(KitchenViewerDocument, {});
  if (!viewer) return void forgetSession(asking);
  const branches = viewer.mustChangePassword
    ? []
    : await allPages(async (after) => (await ask(KitchenBranchesDocument, { after })).staffViewer?.branches);
  return { ...viewer, branches };
}

function choose(id: string): void {
  station.set("");
  branchId.set(id);
}

export function Gate() {
  const id = useStore(session)?.id;
  return id ? <SignedIn key={id} /> : <SignIn />;
}

function SignedIn() {
  const { data: viewer, problem } = useAsked(loadViewer);
  const chosen = useStore(branchId);
  if (!viewer) return <Waiting problem={problem} />;

  const { branches, permissions } = viewer;
  const leave = (
    <button type="button" onClick={signOut}>
      {words.signOut}
    </button>
  );
  if (viewer.mustChangePassword) {
    return (
      <Door title={t.password} extra={leave}>
        <a href="/admin">{t.backOffice}</a>
      </Door>
    );
  }
  if (!permissions.includes("VIEW_ORDERS")) {
    return (
      <Door title={t.forbidden} extra={leave}>
        <p>{t.askManager}</p>
      </Door>
    );
  }
  const branch = branches.length === 1 ? branches[0] : branches.find(({ id }) => id === chosen);
  if (!branch) return <BranchChoice branches={branches} choose={choose} extra={leave} />;
  return <Kitchen key={branch.id} branch={branch} permissions={permissions} hasOthers={branches.length > 1} />;
}
