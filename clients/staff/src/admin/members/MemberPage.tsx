import { useQuery } from "@apollo/client/react";
import { Card, Descriptions, Flex, Typography } from "antd";
import { Link, useParams } from "react-router";
import { listOf, texts } from "../../shared/i18n";
import { allergenLabels } from "../../shared/labels";
import { Page } from "../kit/Page";
import { Loaded, Nothing } from "../kit/states";
import { useFormat } from "../kit/useFormat";
import { useRestaurant } from "../shell/scope";
import { MemberActions } from "./MemberActions";
import { MemberStatusTag } from "./MemberStatusTag";
import { MemberDetailDocument, type MemberDetailQuery } from "./members.graphql";
import { memberWords as m } from "./memberTexts";
import { Statement } from "./wallet/Statement";
import { WalletCard } from "./wallet/WalletCard";
import "./members.css";

const t = texts({
  back: ["← All members", "← 返回会员名册"],
  missing: ["This restaurant has no such member.", "本餐厅没有此会员。"],
  details: ["Details", "基本信息"],
  added: ["Added", "添加时间"],
  until: [(at: string) => `Valid until ${at}`, (at: string) => `有效期至 ${at}`],
});

type Member = NonNullable<MemberDetailQuery["member"]>;

function Details({ member }: { member: Member }) {
  const { dateTime } = useFormat();
  const { activationCode, activationExpiresAt, activatedAt, created } = member;
  const code = activationCode && activationExpiresAt && (
    <div>
      <Typography.Text className="activation-code" strong copyable>
        {activationCode}
      </Typography.Text>
      <div className="muted">{t.until(dateTime(activationExpiresAt))}</div>
    </div>
  );
  const items = [
    { label: m.number, children: member.memberNumber },
    { label: m.department, children: member.department },
    { label: m.group, children: member.group?.name },
    { label: m.phone, children: member.phone },
    { label: m.allergens, children: listOf(member.allergens.map((each) => allergenLabels[each])) },
    { label: m.account, children: activatedAt ? `${m.activated} · ${dateTime(activatedAt)}` : m.notActivated },
    { label: m.code, children: code },
    { label: t.added, children: created && `${dateTime(created.at)} · ${created.by}` },
  ];
  return (
    <Card title={<h2>{t.details}</h2>}>
      <Descriptions
        size="small"
        column={1}
        colon={false}
        styles={{ label: { width: 120 } }}
        items={items.filter(({ children }) => children)}
      />
    </Card>
  );
}

export default function MemberPage() {
  const { id = "" } = useParams();
  const restaurant = useRestaurant();
  const query = useQuery(MemberDetailDocument, { variables: { id } });
  return (
    <div className="page member-page">
      <Link to="/members">{t.back}</Link>
      <Loaded query={query}>
        {({ member }) =>
          // Another restaurant's member would be shown in the wrong currency.
          member?.restaurantId === restaurant.id ? (
            <Page
              title={
                <Flex gap={12} align="center">
                  {member.name} <MemberStatusTag status={member.status} />
                </Flex>
              }
              actions={<MemberActions member={member} />}
            >
              <div className="member-cards">
                <Details member={member} />
                <WalletCard member={member} grants={member.wallet.grants} />
              </div>
              <Statement memberId={member.id} />
            </Page>
          ) : (
            <Nothing text={t.missing} />
          )
        }
      </Loaded>
    </div>
  );
}
