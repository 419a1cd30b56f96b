import { Alert } from "antd";
import { useEffect, useState } from "react";
import { texts } from "../../shared/i18n";
import { connection } from "../../shared/socket";
import { useStore } from "../../shared/store";

const t = texts({
  offline: [
    "Offline. What you see may be out of date. Reconnecting…",
    "连接已断开，页面内容可能不是最新的。正在重新连接…",
  ],
});

// The socket also closes for a moment when a token expires or a role changes.
const GRACE = 2000;

export function OfflineBanner() {
  const offline = useStore(connection) === "offline";
  const [shown, setShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setShown(offline), offline ? GRACE : 0);
    return () => clearTimeout(timer);
  }, [offline]);
  return shown && <Alert banner type="warning" title={t.offline} />;
}
