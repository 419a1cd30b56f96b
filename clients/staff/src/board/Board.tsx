import { useEffect, useState } from "react";
import { texts } from "../shared/i18n";
import { useStore } from "../shared/store";
import { LanguageButton } from "../wall/Door";
import { Clock, FeedWarning, FullScreenButton } from "../wall/status";
import type { WallBranchFragment } from "../wall/wall.graphql";
import { Column } from "./Column";
import { canSpeak, speaking, speechProblem, toggleSpeech } from "./speech";
import { useCodes } from "./useCodes";

const t = texts({
  board: ["Pickup board", "取餐屏"],
  preparing: ["Preparing", "制作中"],
  ready: ["Ready to collect", "请取餐"],
  nonePreparing: ["No orders are waiting", "暂无制作中的订单"],
  noneReady: ["Your code appears here when your order is ready", "出餐后，取餐码会显示在这里"],
  speak: ["Spoken call", "语音叫号"],
  otherBranch: ["Change branch", "切换门店"],
  blocked: ["Tap the screen once to allow the spoken call.", "请点按一次屏幕，以开启语音叫号。"],
  voiceless: ["This device has no voice for the spoken call.", "此设备没有可用的语音，无法叫号。"],
});

/** The controls are for staff, so they show only while someone is working the screen. */
function useAttended(): boolean {
  const [attended, setAttended] = useState(true);
  useEffect(() => {
    const listening = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    function attend(): void {
      setAttended(true);
      clearTimeout(timer);
      timer = setTimeout(() => setAttended(false), 15_000);
    }
    attend();
    for (const kind of ["mousemove", "click", "keydown"]) addEventListener(kind, attend, { signal: listening.signal });
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, []);
  return attended;
}

export function Board({ branch, leave }: { branch: WallBranchFragment; leave(): void }) {
  const { codes, feed } = useCodes(branch.id);
  const attended = useAttended();
  const speaks = useStore(speaking) === "1";
  const trouble = useStore(speechProblem);
  const problem = canSpeak ? trouble : "voiceless";
  return (
    <div className="board">
      <title>{`${t.board} · ${branch.name}`}</title>
      <header>
        <h1>{branch.name}</h1>
        <div className={attended ? "controls" : "controls away"}>
          {canSpeak && (
            <button type="button" aria-pressed={speaks} onClick={toggleSpeech}>
              {t.speak}
            </button>
          )}
          <FullScreenButton />
          <LanguageButton />
          <button type="button" onClick={leave}>
            {t.otherBranch}
          </button>
        </div>
        <Clock timeZone={branch.timeZone} />
      </header>
      <FeedWarning feed={feed} loaded={codes !== undefined} />
      <main>
        <Column kind="preparing" title={t.preparing} empty={t.nonePreparing} codes={codes?.preparing} />
        <Column kind="ready" title={t.ready} empty={t.noneReady} codes={codes?.ready} since={codes?.since} />
      </main>
      {speaks && problem && <p className="banner">{t[problem]}</p>}
    </div>
  );
}
