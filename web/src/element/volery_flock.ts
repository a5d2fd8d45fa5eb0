import { withEngine } from "../binding/load";
import { ATTRIBUTES } from "./attributes";
import type { ElementWorld } from "./element_world";
import { Flight } from "./flight";

// A Content-Security-Policy would refuse a style element, but not a sheet that a script makes.
// The spacer gives the element a height, unless the site does.
const STYLE = `
  :host { display: block; position: relative; min-height: 0; contain: paint; pointer-events: none }
  :host([hidden]) { display: none }
  :host::before { content: ""; display: block; height: 300px; max-height: 100% }
  div, canvas { position: absolute; inset: 0; width: 100%; height: 100%; pointer-events: none }
  i { position: absolute; transition: color 1ms }`;

const Base = ("HTMLElement" in globalThis ? HTMLElement : Object) as typeof HTMLElement;

/**
 * `<volery-flock>` shows a flock on a site. A new `scene`, `settings` or `seed` starts the
 * flight again, and the other attributes change the flight under way. One that is left out keeps
 * what the scene says.
 *
 * @attribute scene The name of a built-in scene, or the text of a scene file. The default is `ravens`.
 * @attribute settings Any keys of the scene, as JSON: `settings='{"flock.cohesion": 3}'`.
 * @attribute seed A whole number, which picks the flight.
 * @attribute count The number of birds in the flock.
 * @attribute color The color of all birds: any CSS color, also `currentColor` or `var(--brand)`. With several, parted by commas, a bird blends from one to the next as it turns.
 * @attribute background A CSS color or `transparent`, in place of the sky.
 * @attribute sky A value of the key `view.sky`, such as `dusk`.
 * @attribute shape A value of the key `view.shape`, such as `fish`.
 * @attribute scale A factor on the birds' size.
 * @attribute speed A factor on the pace of the flight.
 * @attribute avoid A CSS selector for up to 100 elements that the birds fly around.
 * @attribute pointer What the pointer does to the birds: `scare`, which is the default, `attract` or `none`.
 * @attribute paused Holds the birds still for as long as it is there.
 * @fires ready The birds are there, and so is the property `world`.
 * @fires error An `ErrorEvent` for an attribute that cannot be used. The flock flies on as it was. The message also goes to the console, unless you call `preventDefault()`.
 */
export class VoleryFlock extends Base {
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  readonly #root = this.attachShadow({ mode: "open" });
  #flight: Flight | undefined;
  #isStarting = false;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
  }

  /** The birds on the screen, from "ready" until the element is removed. */
  get world(): ElementWorld | undefined {
    return this.#flight?.isOpen ? this.#flight.publicWorld : undefined;
  }

  connectedCallback(): void {
    if (this.#flight || this.#isStarting) return;
    this.#isStarting = true;
    withEngine((engine) => {
      this.#isStarting = false;
      if (!this.isConnected) return;
      this.#flight = new Flight(this, this.#root, engine, this.#report);
      this.#flight.update();
    }).catch((error: unknown) => {
      this.#isStarting = false;
      this.#report(error);
    });
  }

  disconnectedCallback(): void {
    // One that is only moved flies on.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#flight?.end();
      this.#flight = undefined;
    });
  }

  attributeChangedCallback(): void {
    // Attributes that change together are applied together.
    queueMicrotask(() => this.#flight?.update());
  }

  readonly #report = (error: unknown, attribute?: string): void => {
    const cause = error instanceof Error ? error.message : String(error);
    const message = `<volery-flock${attribute ? ` ${attribute}` : ""}>: ${cause}`;
    if (this.dispatchEvent(new ErrorEvent("error", { error, message, cancelable: true }))) console.error(message);
  };
}
