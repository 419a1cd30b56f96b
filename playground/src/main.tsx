import "graphiql/setup-workers/vite";
import "graphiql/style.css";
import "./playground.css";
import { createRoot } from "react-dom/client";
import { fetchDemo } from "./api/demo";
import { offerLogins } from "./identity/identities";
import { makeRoomForVariables } from "./layout";
import { Playground } from "./Playground";
import { seedValues } from "./values/known";

const root = document.getElementById("root");
if (!root) throw new Error("The page has no #root");

const demo = await fetchDemo();
offerLogins(demo);
await seedValues(demo);
makeRoomForVariables();
createRoot(root).render(<Playground />);
