import { make } from "../dom";

/** A comma within parentheses, as in `rgb(0, 9, 9)`, parts nothing. */
function itemsOf(list: string): string[] {
  const items: string[] = [];
  let depth = 0;
  for (const part of list.split(",")) {
    items.push(depth > 0 ? `${items.pop() ?? ""},${part}` : part);
    depth += part.split("(").length - part.split(")").length;
  }
  return items;
}

/**
 * Turns any CSS color, also `currentColor` or `var(--brand)`, into "#rrggbbaa". Each color has an
 * empty element, whose transition tells the parent when the site's theme changes.
 */
export class CssColors {
  private readonly probes = new Map<string, { css: string; probe: HTMLElement }>();

  constructor(private readonly parent: Element) {}

  /** For one color, or several with commas between them. Nothing if any is no color. */
  hexOf(attribute: string, css: string): string | undefined {
    const colors = itemsOf(css).map((item, at) => this.hexOfOne(`${attribute} ${at}`, item));
    return colors.includes(undefined) ? undefined : colors.join();
  }

  private hexOfOne(name: string, css: string): string | undefined {
    if (!CSS.supports("color", css)) return undefined;
    let known = this.probes.get(name);
    if (known?.css !== css) {
      // A new one has its color at once.
      known?.probe.remove();
      known = { css, probe: this.parent.appendChild(make("i")) };
      known.probe.style.color = `color-mix(in srgb, ${css}, ${css})`;
      this.probes.set(name, known);
    }
    for (const transition of known.probe.getAnimations()) transition.finish();
    // A mix is computed as "color(srgb 1 0.5 0 / 0.8)". A variable that is not set leaves the text's "rgb(9, 9, 9)".
    const computed = getComputedStyle(known.probe).color;
    const shares = computed.match(/-?[\d.]+(e-?\d+)?/g) ?? [];
    const unit = computed.startsWith("rgb") ? 1 : 255;
    const bytes = [0, 1, 2, 3].map((at) => Number(shares[at] ?? 1) * (at < 3 ? unit : 255));
    return `#${Array.from(Uint8ClampedArray.from(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  }
}
