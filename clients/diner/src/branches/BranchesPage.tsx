import { t } from "@/lib/language";
import { restart } from "@/shell/navigation";
import { page } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { BranchList } from "./BranchList";

export default page(() => (
  <Screen title={t("Choose a branch", "选择门店")}>
    <BranchList onChosen={() => restart("menu")} />
  </Screen>
));
