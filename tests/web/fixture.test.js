import assert from "node:assert/strict";

import { describePage, withPage } from "./fixture.js";

const FILE = "build/index.html";

describePage("the fixture", FILE, (test) => {
  const another = (page, use) => withPage(page.context().browser(), FILE, {}, use);

  test("fails on a console error", (page) =>
    assert.rejects(
      another(page, (other) => other.evaluate(() => console.error("oh no"))),
      /console: oh no/,
    ));

  test("fails on a request", (page) =>
    assert.rejects(
      another(page, (other) => other.addStyleTag({ url: "../web/src/style.css" })),
      /request: file:/,
    ));
});
