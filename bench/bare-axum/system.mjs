// ../bare_axum.rs, sent Canteen's own menu request and answering with Canteen's own reply.
import { writeFileSync } from "node:fs";
import { copyOfProgram, startProgram } from "../lib/processes.mjs";

export default {
  requests: { menu: ({ request }) => request },

  open({ folder, opened }) {
    const sample = opened.find((system) => system.menuSample)?.menuSample;
    if (!sample) throw new Error("bare-axum repeats Canteen's reply, so it needs canteen or canteen-sqlite beside it");
    const program = copyOfProgram("BARE_AXUM_BIN", folder);
    writeFileSync(`${folder}/menu.json`, sample.reply);
    return { seeded: sample, start: () => startProgram(program, [`${folder}/menu.json`], {}) };
  },
};
