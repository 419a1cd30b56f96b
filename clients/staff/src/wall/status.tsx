import { useEffect, useState } from "react";
import { texts } from "../shared/i18n";
import { useStore } from "../shared/store";
import { formatTime } from "../shared/time";
import { now } from "./clock";
import type { Feed } from "./follow";

const t = texts({
  offline: ["Offline. This screen may be out of date. Reconnecting…", "连接已断开，屏幕内容可能已过时。正在重新连接…"],
  fullScreen: ["Full screen", "全屏"],
});

export function FeedWarning({ feed, loaded }: { feed: Feed; loaded: boolean }) {
  const [overdue, setOverdue] = useState(false);
  useEffect(() => {
    setOverdue(false);
    if (feed.live) return;
    // The socket is replaced whenever a token expires, which is no cause for alarm.
    const timer = setTimeout(() => setOverdue(true), loaded ? 1500 : 8000);
    return () => clearTimeout(timer);
  }, [feed.live, loaded]);
  if (feed.live || !(overdue || feed.problem)) return null;
  return (
    <p className="banner offline" role="alert">
      {feed.problem ?? t.offline}
    </p>
  );
}

export function Clock({ timeZone }: { timeZone: string }) {
  return <time className="clock">{formatTime(useStore(now), timeZone)}</time>;
}

export function FullScreenButton() {
  const toggle = () =>
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
      () => undefined,
    );
  if (!document.fullscreenEnabled) return null;
  return (
    <button type="button" onClick={toggle}>
      {t.fullScreen}
    </button>
  );
}
