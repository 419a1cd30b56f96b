import { Button, Result } from "antd";
import { Component, type ReactNode } from "react";
import { texts } from "../../shared/i18n";

const t = texts({
  title: ["This page could not be shown", "页面无法显示"],
  hint: ["The network may be down, or the server may have been upgraded.", "可能是网络中断，或服务器刚刚升级。"],
  reload: ["Reload", "重新加载"],
});

export class Boundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  render() {
    if (!this.state.failed) return this.props.children;
    const reload = (
      <Button type="primary" onClick={() => location.reload()}>
        {t.reload}
      </Button>
    );
    return <Result status="warning" title={t.title} subTitle={t.hint} extra={reload} />;
  }
}
