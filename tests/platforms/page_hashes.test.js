// The pinned hashes in WebAssembly: in the page that was just built, and in the ready-made one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { describePage } from "../web/fixture.js";
import { flightsInPage, hookCallsFor } from "./pinned.js";
import { inProject } from "./programs.js";

const [built, readyMade] = ["build/index.html", "index.html"];
const areAlike = readFileSync(inProject(built)).equals(readFileSync(inProject(readyMade)));

for (const file of areAlike ? [built] : [built, readyMade]) {
  describePage(file, file, (test) => {
    test("flies to the pinned hashes", async (page) => {
      for (const flight of flightsInPage) {
        for (const call of hookCallsFor(flight)) await page.hook(...call);
        assert.equal(await page.hook("hash"), flight.hash, flight.title);
      }
    });
  });
}
