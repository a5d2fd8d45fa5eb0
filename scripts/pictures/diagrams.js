// The diagrams of the models. Each has its own dark ground, so that it reads on any page.
import { writeFileSync } from "node:fs";

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number]} Bird x, y, and its heading in degrees, clockwise from the right */

const [GROUND, WHITE, GRAY, FAINT] = ["#151d30", "#f4f1ea", "#b4bdd0", "#5a6684"];
const [RED, GREEN, BLUE, GOLD] = ["#ff8a7a", "#6fe0b8", "#86b8ff", "#ffd08a"];
const WIDTH = 840;

/** @type {(degrees: number, length: number, from?: Point | Bird) => Point} */
const toward = (degrees, length, [x, y] = [0, 0]) =>
  [x + length * Math.cos((degrees * Math.PI) / 180), y + length * Math.sin((degrees * Math.PI) / 180)];
/** @type {(point: Point | Bird) => number} */
const angleOf = ([x, y]) => (Math.atan2(y, x) * 180) / Math.PI;
/** @type {(point: Point | Bird) => number} */
const lengthOf = ([x, y]) => Math.hypot(x, y);
/** @type {(points: (Point | Bird)[]) => Point} */
const mean = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
/** @type {(birds: Bird[]) => number} */
const meanHeading = (birds) => angleOf(mean(birds.map((one) => toward(one[2], 1))));
/** @type {(point: Point | Bird) => string} */
const xy = ([x, y]) => `${+x.toFixed(1)} ${+y.toFixed(1)}`;

/** @type {(bird: Bird, color: string, size?: number) => string} */
const bird = (at, color, size = 1) =>
  `<path d="M10 0-8 6-4 0-8-6z" fill="${color}" transform="translate(${xy(at)}) rotate(${at[2].toFixed()}) scale(${size})"/>`;
/** @type {(heading: number) => string} */
const focalBird = (heading) => bird([0, 0, heading], WHITE, 1.45);
/** @type {(from: Point | Bird, to: Point | Bird, color: string) => string} */
const dashes = (from, to, color) => `<path d="M${xy(from)} ${xy(to)}" stroke="${color}" stroke-width="1.2" stroke-dasharray="3 4"/>`;
/** @type {(degrees: number, length: number, color: string, from?: Point | Bird) => string} */
const arrow = (degrees, length, color, from = [0, 0]) =>
  `<path d="M0-1.5H${length - 11}V-6L${length} 0 ${length - 11} 6V1.5H0z" fill="${color}" transform="translate(${xy(from)}) rotate(${degrees.toFixed()})"/>`;
/** @type {(color: string, opacity: number) => string} */
const tint = (color, opacity) => `fill="${color}" fill-opacity="${opacity}" stroke="${color}" stroke-opacity="0.6"`;
/** @type {(radius: number, color: string, opacity?: number) => string} */
const disc = (radius, color, opacity = 0.1) => `<circle r="${radius}" ${tint(color, opacity)}/>`;
/** @type {(radii: Point, from: number, to: number, color: string) => string} */
function sector([inner, outer], from, to, color) {
  const large = Number(to - from > 180);
  return `<path d="M${xy(toward(from, outer))}A${outer} ${outer} 0 ${large} 1 ${xy(toward(to, outer))}L${xy(toward(to, inner))}A${inner} ${inner} 0 ${large} 0 ${xy(toward(from, inner))}z" ${tint(color, 0.16)}/>`;
}
/** @type {(at: Point, words: string, color?: string) => string} */
const label = ([x, y], words, color = GRAY) => `<text x="${x}" y="${y}" fill="${color}">${words}</text>`;
/** @type {(at: Point, title: string, color: string, ...lines: string[]) => string} */
const caption = ([x, y], title, color, ...lines) =>
  `<text x="${x}" y="${y}" fill="${color}" font-size="17" font-weight="bold">${title}</text>` +
  lines.map((line, index) => label([x, y + 22 + 19 * index], line)).join("");
/** @type {(at: Point, ...parts: (string | string[])[]) => string} */
const panel = (at, ...parts) => `<g transform="translate(${xy(at)})" text-anchor="middle">\n${parts.flat().join("\n")}\n</g>`;

/** @type {(height: number, ...parts: string[]) => string} */
function save(height, ...parts) {
  writeFileSync("diagram.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="14">
<rect width="${WIDTH}" height="${height}" rx="10" fill="${GROUND}"/>
${parts.join("\n")}
</svg>
`);
  return "diagram.svg";
}

/** @type {(birds: Bird[], heeded: Bird[], color: string) => string[]} */
const flock = (birds, heeded, color) => birds.map((one) => bird(one, heeded.includes(one) ? color : FAINT));
/** @type {(birds: Bird[], radius: number) => Bird[]} */
const within = (birds, radius) => birds.filter((one) => lengthOf(one) < radius);

/** @type {Bird[]} One bird's surroundings, the same in each panel. */
const AROUND = [[24, -34, -70], [12, 38, -35], [64, -56, -10], [82, -8, -55], [76, 38, -22], [-12, -76, -45], [40, 74, -80], [-108, 62, -110], [-104, -80, 170], [108, -84, 10]];
const VIEW = 100;

export function rules() {
  const [seen, close] = [within(AROUND, VIEW), within(AROUND, 52)];
  const middle = mean(seen);
  return save(300,
    panel([140, 124], disc(VIEW, FAINT), disc(52, RED), close.map((one) => dashes([0, 0], one, RED)), flock(AROUND, close, RED),
      arrow(angleOf(mean(close)) + 180, 78, GOLD), focalBird(-100),
      caption([0, 134], "Separation", RED, "Steer away from close neighbors.")),
    panel([420, 124], disc(VIEW, BLUE), seen.map((one) => dashes(one, toward(one[2], 30, one), BLUE)), flock(AROUND, seen, BLUE),
      arrow(meanHeading(seen), 66, GOLD), focalBird(-100),
      caption([0, 134], "Alignment", BLUE, "Steer the way that they fly.")),
    panel([700, 124], disc(VIEW, GREEN), seen.map((one) => dashes(middle, one, GREEN)), flock(AROUND, seen, GREEN),
      arrow(angleOf(middle), Math.round(lengthOf(middle)), GOLD), focalBird(-100),
      caption([0, 134], "Cohesion", GREEN, "Steer toward their middle.")),
  );
}

export function vicsek() {
  const [own, noise, turn] = [-100, 60, 19];
  const seen = within(AROUND, VIEW);
  const course = meanHeading([...seen, [0, 0, own]]);
  return save(320,
    panel([140, 124], disc(VIEW, GREEN), flock(AROUND, seen, GREEN), focalBird(own),
      caption([0, 134], "1. Look around", WHITE, "Every bird within view_radius", "counts, itself too.")),
    panel([420, 124], disc(VIEW, FAINT), [...seen, [0, 0, own]].map((one) => arrow(one[2], 64, FAINT)), arrow(course, VIEW, GREEN), focalBird(own),
      caption([0, 134], "2. Take their mean heading", WHITE, "Where they are does not matter,", "only which way they fly.")),
    panel([700, 124], disc(VIEW, FAINT), sector([0, VIEW], course - noise / 2, course + noise / 2, GOLD), dashes([0, 0], toward(course, VIEW), GREEN),
      arrow(course + turn, VIEW, GOLD), focalBird(course + turn), label([72, -86], "η", GOLD),
      caption([0, 134], "3. Add noise", WHITE, "It takes any direction in a fan", "of width η, at the same speed.")),
  );
}

export function zones() {
  const [repulsion, orientation, attraction, blind] = [38, 92, 156, 45];
  const [from, to] = [90 + blind, 450 - blind];
  /** @type {Bird[]} */
  const [aligning, attracting, ignored] = [
    [[-62, -18, -70], [30, -58, -80], [66, 8, -65]],
    [[-96, -78, -150], [104, -68, 20], [-126, 28, -60], [-8, -126, -30]],
    [[-14, 76, -100], [36, 124, -60], [172, -104, 150], [-176, 96, 200]],
  ];
  return save(350,
    panel([230, 180], sector([orientation, attraction], from, to, GREEN), sector([repulsion, orientation], from, to, BLUE), disc(repulsion, RED, 0.25),
      flock(aligning, aligning, BLUE), flock(attracting, attracting, GREEN), flock(ignored, [], FAINT), bird([22, 14, -120], RED),
      focalBird(-90), label([-14, 118], "unseen")),
    caption([470, 62], "Repulsion", RED, "It turns away from anyone here, and then", "heeds nobody else."),
    caption([470, 142], "Orientation", BLUE, "It turns the way that these fly. This zone's", "width makes a swarm, a mill or a school."),
    caption([470, 222], "Attraction", GREEN, "It turns toward these."),
    caption([470, 284], "Behind it", GRAY, "Only repulsion reaches outside its view."),
  );
}

export function nearest() {
  const radius = 62;
  /** @type {(spacing: number) => Bird[]} A sunflower's spiral is even, yet has no rows. */
  const spread = (spacing) =>
    Array.from({ length: 60 }, (_, index) => [...toward(137.5 * index, spacing * Math.sqrt(index + 1.6)), -80 + 14 * Math.sin(5 * index)]);
  /** @type {(x: number, spacing: number, byRadius: boolean) => string} */
  function example(x, spacing, byRadius) {
    const birds = spread(spacing);
    const [heeded, color] = byRadius ? [within(birds, radius), BLUE] : [birds.slice(0, 7), GREEN];
    const size = 0.72;
    return panel([x, 176], byRadius ? disc(radius, BLUE) : heeded.map((one) => dashes([0, 0], one, GREEN)),
      within(birds, 98).map((one) => bird(one, heeded.includes(one) ? color : FAINT, size)), bird([0, 0, -80], WHITE, 1.1),
      label([0, 124], `${spacing < 20 ? "dense" : "loose"}: ${heeded.length} neighbors`, color));
  }
  return save(324,
    panel([215, 36], caption([0, 0], "All within a radius", BLUE, "A bird loses touch as the flock spreads.")),
    example(112, 15, true), example(316, 33, true),
    `<path d="M420 20V304" stroke="${FAINT}" stroke-opacity="0.5"/>`,
    panel([625, 36], caption([0, 0], "The 7 nearest", GREEN, "A starling keeps seven as the flock spreads.")),
    example(524, 15, false), example(728, 33, false),
  );
}
