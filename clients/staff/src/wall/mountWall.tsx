import { Component, type ReactNode } from "react";
import { texts } from "../shared/i18n";
import { mount } from "../shared/mount";
import { keepTime } from "./clock";
import { Door } from "./Door";
import "./wall.css";

const t = texts({ broken: ["Something went wrong. Starting again…", "出了点问题，正在重新启动…"] });

/** Starts afresh without a reload, which would lose the browser's leave to make sound. */
class Healing extends Component<{ children: ReactNode }, { broken: boolean }> {
  state = { broken: false };

  static getDerivedStateFromError() {
    return { broken: true };
  }

  componentDidCatch(): void {
    setTimeout(() => this.setState({ broken: false }), 5000);
  }

  render(): ReactNode {
    return this.state.broken ? <Door title={t.broken} /> : this.props.children;
  }
}

/** Browsers offer this only over https, and drop it whenever the page is hidden. */
function stayAwake(): void {
  if ("wakeLock" in navigator && !document.hidden) navigator.wakeLock.request().catch(() => undefined);
}

export function mountWall(page: ReactNode): void {
  keepTime();
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
  mount(<Healing>{page}</Healing>);
}
