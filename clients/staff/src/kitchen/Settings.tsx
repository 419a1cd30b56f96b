import { useEffect, useRef } from "react";
import { texts } from "../shared/i18n";
import { signOut } from "../shared/signIn";
import { useStore } from "../shared/store";
import { words } from "../shared/words";
import { LanguageButton } from "../wall/Door";
import { FullScreenButton } from "../wall/status";
import * as preferences from "./preferences";
import { play } from "./sounds";

const t = texts({
  settings: ["Settings", "设置"],
  target: ["Minutes until an order is late", "多少分钟后算超时"],
  text: ["Text size (%)", "文字大小（%）"],
  sounds: ["Sounds", "提示音"],
  mute: ["Mute", "静音"],
  order: ["New order", "新订单"],
  reminder: ["Reminder", "催单"],
  cancelled: ["Cancellation", "取消订单"],
  keys: ["Keys", "快捷键"],
  ticketKey: ["Advance that ticket", "推进对应的订单"],
  slotKey: ["Advance the first slot", "推进第一个时段"],
  undoKey: ["Undo", "撤销"],
  laneKey: ["To make, or to hand over", "切换待制作与待取餐"],
  pageKey: ["Turn the page", "翻页"],
  board: ["Pickup board", "取餐屏"],
  otherBranch: ["Change branch", "切换门店"],
});

const KEYS = { "1–9": t.ticketKey, S: t.slotKey, U: t.undoKey, R: t.laneKey, "← →": t.pageKey };

function Choices({ label, store }: { label: string; store: typeof preferences.targetMinutes }) {
  const chosen = useStore(store);
  return (
    <fieldset>
      <legend>{label}</legend>
      {store.choices.map((choice) => (
        <button key={choice} type="button" aria-pressed={choice === chosen} onClick={() => store.set(choice)}>
          {choice}
        </button>
      ))}
    </fieldset>
  );
}

export function Settings({ branchId, hasOthers }: { branchId: string; hasOthers: boolean }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const muted = useStore(preferences.muted);
  const percent = useStore(preferences.textPercent);
  useEffect(() => document.documentElement.style.setProperty("font-size", `${percent}%`), [percent]);
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        {t.settings}
      </button>
      <dialog ref={dialog} className="settings" aria-label={t.settings}>
        <header>
          <h2>{t.settings}</h2>
          <button type="button" onClick={() => dialog.current?.close()}>
            {words.close}
          </button>
        </header>
        <Choices label={t.target} store={preferences.targetMinutes} />
        <Choices label={t.text} store={preferences.textPercent} />
        <fieldset>
          <legend>{t.sounds}</legend>
          {(["order", "reminder", "cancelled"] as const).map((sound) => (
            <button key={sound} type="button" onClick={() => play([sound])}>
              <span aria-hidden>♪</span> {t[sound]}
            </button>
          ))}
          <button type="button" aria-pressed={muted} onClick={() => preferences.muted.set(!muted)}>
            {t.mute}
          </button>
        </fieldset>
        <ul aria-label={t.keys}>
          {Object.entries(KEYS).map(([key, meaning]) => (
            <li key={key}>
              <kbd>{key}</kbd> {meaning}
            </li>
          ))}
        </ul>
        <footer>
          <FullScreenButton />
          <LanguageButton />
          {hasOthers && (
            <button type="button" onClick={() => preferences.branchId.set("")}>
              {t.otherBranch}
            </button>
          )}
          <button type="button" onClick={signOut}>
            {words.signOut}
          </button>
          <a href={`/board?branch=${branchId}`} target="_blank" rel="noopener">
            {t.board}
          </a>
        </footer>
      </dialog>
    </>
  );
}
