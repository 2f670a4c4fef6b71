"use strict";
// The designer's pictures, which the page holds as text and the browser decodes.
/* exported loadPictures, picturePattern */

/** @type {HTMLImageElement[]} */
const pictures = [];

/**
 * Gives each one's size. One that the browser cannot decode has none.
 * @param {string[]} sources
 */
function loadPictures(sources) {
  return Promise.all(
    sources.map(async (source, number) => {
      const image = (pictures[number] = new Image());
      await new Promise((settle) => {
        image.onload = image.onerror = settle;
        image.src = source;
      });
      return { width: image.naturalWidth, height: image.naturalHeight };
    }),
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {PictureFill} fill
 */
function picturePattern(context, { number, repeats, frame }) {
  const image = pictures[number];
  const pattern = /** @type {CanvasPattern} */ (context.createPattern(image, repeats ? "repeat" : "no-repeat"));
  const [x, y, acrossX, acrossY, downX, downY] = frame;
  const [width, height] = [image.naturalWidth, image.naturalHeight];
  pattern.setTransform(new DOMMatrix([acrossX / width, acrossY / width, downX / height, downY / height, x, y]));
  return pattern;
}
