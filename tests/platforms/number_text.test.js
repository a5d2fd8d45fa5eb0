// The page reads and writes numbers with other library code than the command line does.
import assert from "node:assert/strict";

import { describePage } from "../web/fixture.js";
import { spelledOut } from "./programs.js";

const numbers = ["-0.0", "1_000.5", "1e9", "1e-45", "1e-320", "1e-400", "16777217.000000001"];
for (let exponent = -44; exponent < 9; exponent++) {
  for (const digits of ["1", "-1.5", "9.99999949", "3.14159265358979323846"]) {
    numbers.push(`${digits}e${exponent}`);
  }
}
const points = numbers.map((number) => `[${number}, 1]`).join(", ");
const scene = `[fields.way]\nkind = "path"\npoints = [${points}]\n`;
const pointsIn = (take) => /^points = .*$/m.exec(take)[0];

describePage("numbers in a scene", "build/index.html", (test) => {
  test("read and write as they do natively", async (page) => {
    await page.hook("loadScene", scene);
    const overrides = ['fields.way.kind="path"', `fields.way.points=[${points}]`];
    const native = spelledOut("classic", ...overrides);
    assert.equal(pointsIn(await page.hook("take")), pointsIn(native));
  });

  test("are named in an error however large", async (page) => {
    for (const [number, message] of [
      ["9007199254740991.0", /dt is 9007199254740991;/],
      ["1.2345678901234567e20", /dt is 1\.2345678901234567e\+20;/],
      ["1e999", /cannot read `dt = 1e999`/],
    ]) {
      await assert.rejects(page.hook("loadScene", `dt = ${number}\n`), message);
    }
  });
});
