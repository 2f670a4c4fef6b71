"use strict";
// Paints a display list on the canvas "painted".
/* global picturePattern */
/* exported paint */

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("painted"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

// These two follow `Primitive` and `glow_falloff` in core/draw/display_list.hpp.
const primitives = ["line", "outline", "convex", "polygon", "disc", "glow", "gradient", "text", "clip"];
const glowFalloff = [1, 0.5, 0.2, 0.05, 0];

// A text's size is the height of its line. These are shares of that.
const fontSizeShare = 0.826;
const baselineShare = 0.3;

/**
 * @param {number} primitive
 * @param {Uint8Array} colors Two colours, each as red, green, blue and alpha.
 * @param {number} size
 * @param {Float64Array} points The x and y of each in turn.
 * @param {Details} details
 */
function paint(primitive, colors, size, points, { text, anchor, shaded, sideways, picture, holeStarts }) {
  /** @param {number} first */
  const color = (first, opacity = 1) =>
    `rgba(${colors[first]},${colors[first + 1]},${colors[first + 2]},${(colors[first + 3] / 255) * opacity})`;
  const shade = () => {
    const along = points.filter((_, i) => i % 2 === (sideways ? 0 : 1)).sort();
    const [least, most] = [along[0], along[along.length - 1]];
    const fade = sideways ? pen.createLinearGradient(most, 0, least, 0) : pen.createLinearGradient(0, least, 0, most);
    fade.addColorStop(0, color(0));
    fade.addColorStop(1, color(4));
    pen.fillStyle = fade;
  };
  const [x, y, right, bottom] = points;
  const name = primitives[primitive];
  pen.fillStyle = pen.strokeStyle = color(0);
  pen.beginPath();
  if (name === "text") {
    pen.font = `${size * fontSizeShare}px Inter, system-ui, sans-serif`;
    pen.fillText(text, x - pen.measureText(text).width * anchor, y + size * baselineShare);
  } else if (name === "clip" && points.length === 0) {
    pen.restore();
  } else if (name === "clip") {
    pen.save();
    pen.rect(x, y, right - x, bottom - y);
    pen.clip();
  } else if (name === "gradient") {
    shade();
    pen.fillRect(x, y, right - x, bottom - y);
  } else if (name === "disc" || name === "glow") {
    if (name === "glow") {
      const fade = (pen.fillStyle = pen.createRadialGradient(x, y, 0, x, y, size));
      glowFalloff.forEach((opacity, i) => fade.addColorStop(i / (glowFalloff.length - 1), color(0, opacity)));
    }
    pen.arc(x, y, size, 0, 2 * Math.PI);
    pen.fill();
  } else {
    for (let i = 0, hole = 0; i < points.length; i += 2) {
      if (i / 2 === holeStarts[hole]) {
        hole += 1;
        pen.moveTo(points[i], points[i + 1]);
      } else pen.lineTo(points[i], points[i + 1]);
    }
    if (name === "outline") pen.closePath();
    pen.lineWidth = size;
    if (shaded) shade();
    if (picture) {
      pen.fillStyle = picturePattern(pen, picture);
      pen.globalAlpha = colors[3] / 255;
    }
    if (name === "line" || name === "outline") pen.stroke();
    else pen.fill("evenodd");
    pen.globalAlpha = 1;
  }
}
