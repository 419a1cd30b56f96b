import { useEffect, useMemo } from "react";
import { useMatch } from "react-router";
import { session } from "../../shared/session";
import { onReconnect } from "../../shared/socket";
import { useStore } from "../../shared/store";
import { Failure, Loading } from "../kit/states";
import ApplyPage from "../organisation/ApplyPage";
import { Door, ForcedPasswordChange, SignIn } from "./Door";
import { loadReach, reach, refresh } from "./reach";
import { Shell } from "./Shell";
import { place, ScopeContext, scopeOf } from "./scope";

// The business day turns over while a page stays open.
const RELOAD_EVERY = 60_000;

export function Gate() {
  const id = useStore(session)?.id;
  const applying = useMatch("/apply");
  if (applying) return <ApplyPage />;
  return id ? <SignedIn key={id} sessionId={id} /> : <SignIn />;
}

function SignedIn({ sessionId }: { sessionId: string }) {
  const loaded = useStore(reach);
  const { data, error } = loaded.sessionId === sessionId ? loaded : { data: undefined, error: undefined };
  const placeId = useStore(place);
  const scope = useMemo(() => data && scopeOf(data, placeId), [data, placeId]);

  useEffect(() => onReconnect(refresh), []);
  useEffect(() => {
    void loadReach();
    const timer = setInterval(loadReach, RELOAD_EVERY);
    return () => clearInterval(timer);
  }, []);

  if (!scope) return <Door>{error ? <Failure error={error} retry={loadReach} /> : <Loading />}</Door>;
  if (scope.viewer.mustChangePassword) return <ForcedPasswordChange />;
  return (
    <ScopeContext value={scope}>
      <Shell />
    </ScopeContext>
  );
}
