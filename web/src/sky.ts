// Puts the engine's pictures on stacked canvases, each redrawn only as often as it changes.
import { contextOf, element, make } from "./dom";
import { cssColor, type Figures, type Picture } from "./engine/picture";
import type { Size } from "./engine/world";

function drawFigures(context: CanvasRenderingContext2D, figures: Figures): void {
  const { words, floats, contourEnds, points } = figures;
  context.lineCap = context.lineJoin = "round";
  let contour = 0;
  let point = 0;
  let fillColor: number | undefined;
  for (let figure = 0; figure < words.length; figure += 3) {
    context.beginPath();
    for (const last = words[figure + 2] ?? 0; contour < last; contour++) {
      const end = (contourEnds[contour] ?? 0) * 2;
      if (point < end) context.moveTo(points[point++] ?? 0, points[point++] ?? 0);
      while (point < end) context.lineTo(points[point++] ?? 0, points[point++] ?? 0);
    }
    const color = words[figure] ?? 0;
    const lineWidth = floats[figure + 1] ?? 0;
    if (lineWidth > 0) {
      context.strokeStyle = cssColor(color);
      context.lineWidth = lineWidth;
      context.stroke();
    } else {
      if (color !== fillColor) context.fillStyle = cssColor(color);
      fillColor = color;
      context.fill();
    }
  }
}

/** Setting a canvas's size clears it, even to the size that it has. */
function sizeTo({ canvas }: CanvasRenderingContext2D, { width, height }: Size): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

function putImage(context: CanvasRenderingContext2D, image: ImageData): void {
  sizeTo(context, image);
  context.putImageData(image, 0, 0);
}

export class Sky {
  private readonly backdrop: CanvasRenderingContext2D;
  private readonly solids: CanvasRenderingContext2D;
  private readonly specks: CanvasRenderingContext2D;
  private readonly birds: CanvasRenderingContext2D;
  private readonly skyImage = contextOf(make("canvas"));
  private backdropVersion: number | undefined;
  private solidsVersion: number | undefined;
  private hasBirds = false;

  /** By default it draws on the page's own canvases. */
  constructor(canvasFor = (layer: string): HTMLCanvasElement => element(layer, HTMLCanvasElement)) {
    this.backdrop = contextOf(canvasFor("backdrop"));
    this.solids = contextOf(canvasFor("solids"));
    this.specks = contextOf(canvasFor("specks"));
    this.birds = contextOf(canvasFor("birds"));
  }

  get size(): Size {
    const { width, height } = this.birds.canvas;
    return { width, height };
  }

  resize(size: Size): void {
    sizeTo(this.backdrop, size);
    sizeTo(this.birds, size);
    this.backdropVersion = this.solidsVersion = undefined;
  }

  show(picture: Picture): void {
    if (picture.backdropVersion !== this.backdropVersion) this.showBackdrop(picture);
    if (picture.solidsVersion !== this.solidsVersion) this.showSolids(picture);

    // Each canvas that changes costs the browser a copy, so the specks have their own only if they are coarser.
    const { specks, birds } = picture;
    const { width, height } = this.size;
    const isCoarse = specks !== undefined && (specks.width !== width || specks.height !== height);
    this.specks.canvas.hidden = !isCoarse;
    if (specks) putImage(isCoarse ? this.specks : this.birds, specks);
    const isReplaced = specks !== undefined && !isCoarse;
    if (this.hasBirds && !isReplaced) this.birds.clearRect(0, 0, width, height);
    this.hasBirds = isReplaced || birds.words.length > 0;
    drawFigures(this.birds, birds);
  }

  /** What is on the screen, cropped to fill another canvas. */
  copyTo(target: HTMLCanvasElement): void {
    const context = contextOf(target);
    context.clearRect(0, 0, target.width, target.height);
    const scale = Math.max(target.width / this.size.width, target.height / this.size.height);
    const [width, height] = [this.size.width * scale, this.size.height * scale];
    const [left, top] = [(target.width - width) / 2, (target.height - height) / 2];
    for (const { canvas } of [this.backdrop, this.solids, this.specks, this.birds]) {
      if (!canvas.hidden) context.drawImage(canvas, left, top, width, height);
    }
  }

  private showSolids(picture: Picture): void {
    this.solidsVersion = picture.solidsVersion;
    this.solids.canvas.hidden = picture.solids.words.length === 0;
    if (this.solids.canvas.hidden) return;
    sizeTo(this.solids, this.size);
    this.solids.clearRect(0, 0, this.size.width, this.size.height);
    drawFigures(this.solids, picture.solids);
  }

  private showBackdrop(picture: Picture): void {
    const context = this.backdrop;
    const { width, height } = context.canvas;
    if (picture.sky) {
      putImage(this.skyImage, picture.sky);
      const [x = 0, y = 0, wide = 0, high = 0] = picture.skyPlace;
      context.drawImage(this.skyImage.canvas, x, y, wide, high);
    } else {
      context.clearRect(0, 0, width, height);
      context.fillStyle = cssColor(picture.base);
      context.fillRect(0, 0, width, height);
    }
    drawFigures(context, picture.land);
    this.backdropVersion = picture.backdropVersion;
  }
}
