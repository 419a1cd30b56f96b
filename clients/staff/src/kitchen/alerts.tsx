import { texts } from "../shared/i18n";
import { useStore } from "../shared/store";
import { dismiss, notices } from "./notices";
import { muted } from "./preferences";
import { soundBlocked } from "./sounds";

const t = texts({
  blocked: [
    "The browser is blocking sound. Tap here to hear new orders.",
    "浏览器已阻止声音，点按此处开启新订单提示音。",
  ],
});

/** Any tap unblocks sound, so the button needs no handler. */
export function SoundWarning() {
  const blocked = useStore(soundBlocked);
  if (useStore(muted) || !blocked) return null;
  return (
    <button type="button" className="banner sound">
      {t.blocked}
    </button>
  );
}

export function Notices() {
  return (
    <div className="notices" role="log">
      {useStore(notices).map((notice) => (
        <button key={notice.text} type="button" className={notice.kind} onClick={() => dismiss(notice)}>
          {notice.text} <span aria-hidden>×</span>
        </button>
      ))}
    </div>
  );
}
