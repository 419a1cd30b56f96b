import { useQuery } from "@apollo/client/react";
import { Card, Col, Descriptions, Row } from "antd";
import { texts } from "../../../shared/i18n";
import { words } from "../../../shared/words";
import { Page } from "../../kit/Page";
import { Loaded } from "../../kit/states";
import { PasswordForm } from "../../shell/PasswordForm";
import { fieldWords } from "../fields";
import { OwnAccountDocument } from "./employees.graphql";
import { t as employeeWords, rolesOf, workplaceOf } from "./employeeTexts";
import { PermissionTags } from "./PermissionTags";
import { SignIns } from "./SignIns";
import { workplaceWords } from "./workplace";
import "../organisation.css";

const t = texts({
  title: ["My account", "我的账号"],
  details: ["Details", "基本信息"],
  can: ["Permissions", "权限"],
  passwordHint: ["Changing it signs you out on your other devices.", "修改后，您在其他设备上的登录将失效。"],
});

export default function AccountPage() {
  const query = useQuery(OwnAccountDocument);
  return (
    <Page title={t.title}>
      <Loaded query={query}>
        {({ staffViewer: me }) =>
          me && (
            <Row gutter={[16, 16]} className="account-card">
              <Col xs={24} lg={14}>
                <Card title={<h2>{t.details}</h2>} style={{ height: "100%" }}>
                  <Descriptions
                    column={1}
                    colon={false}
                    styles={{ label: { width: 110 } }}
                    items={[
                      { label: words.username, children: me.username },
                      { label: employeeWords.name, children: me.name },
                      { label: fieldWords.phone, children: me.phone },
                      { label: workplaceWords.label, children: workplaceOf(me) },
                      { label: employeeWords.roles, children: rolesOf(me) },
                      { label: t.can, children: <PermissionTags permissions={me.permissions} /> },
                    ].filter(({ children }) => children)}
                  />
                </Card>
              </Col>
              <Col xs={24} lg={10}>
                <Card title={<h2>{words.password}</h2>}>
                  <p className="muted" style={{ marginTop: 0 }}>
                    {t.passwordHint}
                  </p>
                  <PasswordForm />
                </Card>
              </Col>
              <Col span={24}>
                <Card title={<h2>{employeeWords.signIns}</h2>}>
                  <SignIns signIns={me.signIns} />
                </Card>
              </Col>
            </Row>
          )
        }
      </Loaded>
    </Page>
  );
}
