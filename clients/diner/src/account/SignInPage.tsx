import { type ReactNode, useEffect, useState } from "react";
import { mutate } from "@/api/client";
import { invalid } from "@/api/failure";
import { useAction, useQuery } from "@/api/hooks";
import { present, send } from "@/api/http";
import { session, signIn, withWechat } from "@/api/session";
import { useBranch } from "@/branches/context";
import {
  MemberActivateMutation,
  MemberLinkMutation,
  MemberSignInMutation,
  WechatAuthorizeUrlQuery,
} from "@/generated/operations";
import { t } from "@/lib/language";
import { useStore } from "@/lib/store";
import { platform } from "@/platform";
import { back, restart } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Choices, Field, Submit } from "@/ui/controls";
import { Button, View } from "@/ui/elements";
import { Problem } from "@/ui/feedback";
import { Icon } from "@/ui/Icon";
import { Card, Empty } from "@/ui/layout";

function WechatButton({ returning }: { returning: boolean }): ReactNode {
  const restaurantId = useBranch().restaurant.id;
  const action = useAction();
  const { authorize, miniProgram } = platform;
  const offered = useQuery(WechatAuthorizeUrlQuery, authorize ? { restaurantId, state: "0" } : null);
  const urlFor = async (state: string) =>
    present((await send(WechatAuthorizeUrlQuery, { restaurantId, state })).wechatAuthorizeUrl);
  const finish = () => signIn("wechat", withWechat).then(() => restart("me"));
  // biome-ignore lint/correctness/useExhaustiveDependencies: WeChat's code works once
  useEffect(() => {
    if (returning) action.run(finish);
  }, []);
  if (!miniProgram && !offered.data?.wechatAuthorizeUrl) return null;
  return (
    <>
      <Problem of={action.failure} />
      <Button
        className="button wechat"
        disabled={action.busy}
        onPress={() => action.run(() => (authorize ? authorize(urlFor) : finish()))}
      >
        <Icon name="chat" />
        {t("Sign in with WeChat", "微信登录")}
      </Button>
    </>
  );
}

export default branchPage(function SignInPage({ params }) {
  const { restaurant } = useBranch();
  // Someone who came through WeChat stays who they are, and becomes the member as well.
  const linking = useStore(session)?.way === "wechat";
  const [firstTime, setFirstTime] = useState(false);
  const [memberNumber, setMemberNumber] = useState("");
  const [activationCode, setActivationCode] = useState("");
  const [password, setPassword] = useState("");
  const action = useAction();

  const submit = () =>
    action.run(async () => {
      const member = { restaurantId: restaurant.id, memberNumber: memberNumber.trim() };
      if (!member.memberNumber) throw invalid("memberNumber", t("Enter your member number.", "请输入会员编号。"));
      if (linking) await mutate(MemberLinkMutation, { ...member, ...(firstTime ? { activationCode } : { password }) });
      else if (firstTime)
        await signIn("member", (token) => send(MemberActivateMutation, { ...member, activationCode, password }, token));
      else await signIn("member", (token) => send(MemberSignInMutation, { ...member, password }, token));
      back();
    });
  const field = { failure: action.failure, onSubmit: submit };

  return (
    <Screen title={t("Member sign-in", "会员登录")}>
      <Empty
        icon="person"
        title={restaurant.name}
        detail={t(
          "Your wallet, subsidy and discount. Your cart comes with you.",
          "登录后可使用钱包、补贴和折扣，购物车会保留。",
        )}
      />
      <Card>
        <Choices
          look="segments"
          label={t("How to sign in", "登录方式")}
          choices={[
            { value: false, name: t("I have a password", "密码登录") },
            { value: true, name: t("First time", "首次激活") },
          ]}
          chosen={[firstTime]}
          onPress={setFirstTime}
        />
        <Field
          {...field}
          name="memberNumber"
          kind="code"
          label={t("Member number", "会员编号")}
          placeholder={t("As on your badge", "工号或学号")}
          value={memberNumber}
          onChange={setMemberNumber}
        />
        {firstTime && (
          <Field
            {...field}
            name="activationCode"
            kind="code"
            label={t("Activation code", "激活码")}
            placeholder={t("From the canteen's staff", "由食堂工作人员发放")}
            value={activationCode}
            onChange={setActivationCode}
          />
        )}
        {!(firstTime && linking) && (
          <Field
            {...field}
            name="password"
            kind="password"
            label={firstTime ? t("Choose a password", "设置密码") : t("Password", "密码")}
            placeholder={firstTime ? t("At least 8 characters", "至少 8 位") : ""}
            value={password}
            onChange={setPassword}
          />
        )}
        {linking && (
          <View className="small muted">
            {t("From then on WeChat signs you in, in place of a password.", "绑定后将通过微信登录，无需再输入密码。")}
          </View>
        )}
        <Submit action={action} onPress={submit}>
          {linking ? t("Link to my WeChat", "绑定到我的微信") : t("Sign in", "登录")}
        </Submit>
      </Card>
      {platform.wechatApp && !linking && <WechatButton returning={params.wechat === "back"} />}
    </Screen>
  );
});
