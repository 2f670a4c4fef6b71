"use strict";
// Records a game's collisions for Moonbeam. Load it with <script>, or with require in Node.js.
//
//     const capture = MoonbeamCapture.keepLast(600, MoonbeamCapture.matterOptions());
//     capture.watchMatter(Matter, engine);  // Every Engine.update is now a frame.
//     capture.save("game.jsonl");           // A download in a browser, and a file in Node.js.
//
// A game with its own collision code gives every shape on every frame, with the keys of the capture format:
//
//     capture.shape({ id: "hero", points: [[0, 0], [16, 0], [16, 32], [0, 32]], position: [x, y] });
//     capture.contact("floor", "hero", [0, -1], depth);
//     capture.endFrame();
//
// Give the poses for which the contacts were found, before the shapes are pushed apart. Moving the second shape by
// depth times normal parts the two. Angles are degrees, and y runs down, unless the options say otherwise. Mark
// floors and walls as `static`, a jump as `teleport`, and a one-way platform with the direction that it is `facing`.
//
// In Node.js, MoonbeamCapture.stream(path) writes each frame as it ends. A failure sets `capture.error` and is
// never thrown.

/**
 * @typedef {string | number} MoonbeamId
 * @typedef {number[] | {x: number, y: number}} MoonbeamPoint
 * @typedef {{y_up?: boolean, radians?: boolean, tolerance?: number, margin?: number, lists_contacts?: boolean}}
 *   MoonbeamOptions `lists_contacts` is false for a game that records only shapes and rays.
 * @typedef {{id: MoonbeamId, points: MoonbeamPoint[], radius?: number, skin?: number, chain?: boolean,
 *   one_sided?: boolean, static?: boolean, sensor?: boolean, body?: MoonbeamId, category?: number | bigint,
 *   mask?: number | bigint, group?: number, facing?: MoonbeamPoint, position?: MoonbeamPoint, angle?: number,
 *   teleport?: boolean}} MoonbeamShape
 * @typedef {{from: MoonbeamPoint, to: MoonbeamPoint, hit?: MoonbeamId | null, point?: MoonbeamPoint,
 *   mask?: number | bigint, ignore?: MoonbeamId[]}} MoonbeamRay
 */

const MoonbeamCapture = (() => {
  /**
   * @typedef {Record<string, string>} Texts The JSON of some keys of a shape.
   * @typedef {{number: number, removed: string[], changes: Map<string, Texts>, answers: string}} Frame
   * @typedef {any} MatterObject Matter.js brings no types.
   */

  // ---- JSON ----

  /** @param {unknown} value */
  const isGiven = (value) => value !== undefined && value !== null;

  /** @param {number} value */
  function numberText(value) {
    if (Object.is(value, -0)) return "-0.0";
    return Number.isFinite(value) ? String(value) : `"${Number(value)}"`;
  }

  /**
   * JavaScript's bit operators give signed numbers of 32 bits.
   * @param {number | bigint} bits
   */
  function bitsText(bits) {
    if (bits >= 0) return String(bits);
    return String(typeof bits === "number" ? bits >>> 0 : BigInt.asUintN(64, bits));
  }

  /**
   * Half a surrogate pair has no UTF-8.
   * @param {MoonbeamId} text
   */
  const stringText = (text) => JSON.stringify(String(text).replace(/[\ud800-\udfff]/gu, "\ufffd"));

  /** @param {MoonbeamPoint} point */
  function pointText(point) {
    const [x, y] = "x" in point ? [point.x, point.y] : point;
    return `[${numberText(x)},${numberText(y)}]`;
  }

  /** @param {MoonbeamPoint[]} points */
  const pointsText = (points) => `[${points.map(pointText).join(",")}]`;

  /**
   * @param {string} key
   * @param {string[]} items
   */
  const member = (key, items) => (items.length > 0 ? `,"${key}":[${items.join(",")}]` : "");

  /** @param {unknown} value */
  const flagText = (value) => String(Boolean(value));

  /**
   * Each key of a shape, how it is written, and its default.
   * @type {[keyof MoonbeamShape, (value: any) => string, string][]}
   */
  const shapeKeys = [
    ["points", pointsText, "[]"], ["radius", numberText, "0"], ["skin", numberText, "0"],
    ["chain", flagText, "false"], ["one_sided", flagText, "false"], ["static", flagText, "false"],
    ["sensor", flagText, "false"], ["body", stringText, "null"], ["category", bitsText, "1"],
    ["mask", bitsText, "18446744073709551615"], ["group", String, "0"], ["facing", pointText, "null"],
    ["position", pointText, "[0,0]"], ["angle", numberText, "0"],
  ];

  /** @param {Frame} frame */
  function lineText(frame) {
    const shapes = [...frame.changes].map(([id, texts]) =>
      `{"id":${id}${Object.entries(texts).map(([key, text]) => `,"${key}":${text}`).join("")}}`);
    return `{"frame":${frame.number}${member("removed", frame.removed)}${member("shapes", shapes)}${frame.answers}}\n`;
  }

  // ---- Files ----

  /** @returns {any} Node's module for files. Asking `module` keeps bundlers from looking for it. */
  function files() {
    if (typeof module !== "object" || !("require" in module)) throw new Error("only Node.js can write to a file");
    return /** @type {any} */ (module).require("fs");
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  function download(name, text) {
    const millisecondsToStart = 60000;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), millisecondsToStart);
  }

  /** @param {unknown} error */
  const messageOf = (error) => (error instanceof Error ? error.message : String(error));

  // ---- A capture ----

  class Capture {
    /**
     * Starts a capture that writes each frame as it ends. Only Node.js can do that.
     * @param {string} path
     * @param {MoonbeamOptions} [options]
     */
    static stream(path, options = {}) {
      const capture = new Capture(0, options);
      capture._guarded(() => {
        capture._file = files().openSync(path, "w");
        files().writeFileSync(capture._file, capture._header);
      });
      return capture;
    }

    /**
     * Starts a capture that keeps the last frames in memory for `save`. Infinity keeps them all.
     * @param {number} frames
     * @param {MoonbeamOptions} [options]
     */
    static keepLast(frames, options = {}) {
      const capture = new Capture(frames, options);
      if (!(frames >= 1)) capture._fail("at least one frame must be kept");
      return capture;
    }

    /**
     * Matter.js computes in doubles, but moves each vertex by itself, so that a shape slowly loses its form.
     * @returns {MoonbeamOptions}
     */
    static matterOptions() {
      return { radians: true, tolerance: 0.0001 };
    }

    /**
     * @param {number} limit
     * @param {MoonbeamOptions} options
     */
    constructor(limit, options) {
      const { y_up = false, radians = false, tolerance = 0.0001, margin = 0, lists_contacts = true } = options || {};
      /** @type {string | null} The latest failure. */
      this.error = null;
      /** The number of the frame that is being given. */
      this.frame = 0;
      this._recording = true;
      this._listsContacts = lists_contacts;
      this._header = `{"format":"moonbeam-capture","version":1,"y_up":${flagText(y_up)},` +
        `"radians":${flagText(radians)},"tolerance":${numberText(tolerance)},"margin":${numberText(margin)}}\n`;
      /** @type {number | null} */
      this._file = null;
      this._limit = limit;
      /** @type {Frame[]} The first of them holds every shape in full. */
      this._kept = [];
      /** @type {Map<string, {texts: Texts, seenOn: number}>} */
      this._latest = new Map();
      this._given = Capture._emptyFrame();
      /** @type {WeakSet<MatterObject>} */
      this._jumped = new WeakSet();
    }

    /**
     * Says that the shape exists on this frame. A shape that a frame does not give is removed.
     * @param {MoonbeamShape} shape
     */
    shape(shape) {
      this._guarded(() => {
        if (!isGiven(shape.id) || !shape.points || shape.points.length === 0) {
          this._fail("a shape has no id or no points");
          return;
        }
        const id = stringText(shape.id);
        const before = this._latest.get(id);
        if (before && before.seenOn === this.frame) {
          this._fail(`two shapes of one frame have the id ${id}`);
          return;
        }
        const texts = before ? before.texts : {};
        /** @type {Texts} */
        const changed = {};
        for (const [key, toText, defaultText] of shapeKeys) {
          const text = isGiven(shape[key]) ? toText(shape[key]) : defaultText;
          if (text !== (texts[key] || defaultText)) changed[key] = texts[key] = text;
        }
        if (before && shape.teleport) changed.teleport = "true";
        if (Object.keys(changed).length > 0) this._given.changes.set(id, changed);
        this._latest.set(id, { texts, seenOn: this.frame });
      });
    }

    /**
     * Moving `b` by depth times the normal parts the two.
     * @param {MoonbeamId} a
     * @param {MoonbeamId} b
     * @param {MoonbeamPoint} [normal]
     * @param {number} [depth]
     */
    contact(a, b, normal, depth) {
      this._guarded(() => {
        const normalText = normal ? `,"normal":${pointText(normal)}` : "";
        const depthText = typeof depth === "number" ? `,"depth":${numberText(depth)}` : "";
        this._given.contacts.push(`{"a":${stringText(a)},"b":${stringText(b)}${normalText}${depthText}}`);
      });
    }

    /** @param {MoonbeamRay} ray */
    ray(ray) {
      this._guarded(() => {
        const { from, to, hit = null, point, mask, ignore = [] } = ray;
        const answer = hit === null ? "null" : stringText(hit) + (point ? `,"point":${pointText(point)}` : "");
        const filter = (mask === undefined ? "" : `,"mask":${bitsText(mask)}`) +
          member("ignore", ignore.map(stringText));
        this._given.rays.push(`{"from":${pointText(from)},"to":${pointText(to)},"hit":${answer}${filter}}`);
      });
    }

    /**
     * Says that the game lets the two pass through each other on this frame.
     * @param {MoonbeamId} a
     * @param {MoonbeamId} b
     */
    ignore(a, b) {
      this._guarded(() => this._given.ignored.push(`[${stringText(a)},${stringText(b)}]`));
    }

    /**
     * Adds a line to this frame's note.
     * @param {string} text
     */
    note(text) {
      this._guarded(() => this._given.notes.push(String(text)));
    }

    /** Returns false after a failure. */
    endFrame() {
      this._guarded(() => {
        const { changes, contacts, ignored, rays, notes } = this._given;
        const removed = [...this._latest].filter(([, state]) => state.seenOn !== this.frame).map(([id]) => id);
        for (const id of removed) this._latest.delete(id);
        const answers = (member("contacts", contacts) || (this._listsContacts ? ',"contacts":[]' : "")) +
          member("ignored", ignored) + member("rays", rays) +
          (notes.length > 0 ? `,"note":${stringText(notes.join("\n"))}` : "");
        const frame = { number: this.frame++, removed, changes, answers };
        this._given = Capture._emptyFrame();
        if (this._file === null) this._keep(frame);
        else files().writeFileSync(this._file, lineText(frame));
      });
      return this._recording;
    }

    /** The kept frames as the text of a capture file. */
    text() {
      return this._header + this._kept.map(lineText).join("");
    }

    /**
     * Offers the kept frames as a download, or in Node.js writes them. Recording goes on, even if this fails.
     * @param {string} name
     */
    save(name) {
      if (!this._recording) return false;
      try {
        if (this._file !== null) throw new Error("a streamed capture keeps no frames to save");
        if (typeof document === "object") download(name, this.text());
        else files().writeFileSync(name, this.text());
        this.error = null;
      } catch (error) {
        this.error = messageOf(error);
      }
      return this.error === null;
    }

    /** Returns false after a failure. */
    close() {
      try {
        if (this._file !== null) files().closeSync(this._file);
      } catch (error) {
        this.error = messageOf(error);
      }
      this._file = null;
      this._recording = false;
      return this.error === null;
    }

    /**
     * Makes a frame of every update of a Matter.js engine, and returns a function that stops this.
     *
     * Matter.js moves the bodies, finds their collisions, and then pushes them apart. Its answers thus belong to
     * poses that no event sees, so this wraps Detector.collisions, as a plugin would. `onFrame` runs among those
     * poses, and is the place for rays. It gets a function that tells the id of a body or a part.
     * @param {MatterObject} matter
     * @param {MatterObject} engine
     * @param {(idOf: (part: MatterObject) => string) => void} [onFrame]
     */
    watchMatter(matter, engine, onFrame) {
      const world = new MatterWorld(this);
      const detect = matter.Detector.collisions;
      let watching = true;
      /** @param {MatterObject} detector */
      const detectAndRecord = (detector) => {
        const collisions = detect(detector);
        if (watching && detector === engine.detector) {
          this._guarded(() => world.record(matter, detector.bodies, collisions));
          if (onFrame) onFrame((part) => this._guarded(() => world.known(part).id) || "");
          this.endFrame();
        }
        return collisions;
      };
      matter.Detector.collisions = detectAndRecord;
      return () => {
        watching = false;
        if (matter.Detector.collisions === detectAndRecord) matter.Detector.collisions = detect;
      };
    }

    /**
     * Call this with Body.setPosition, so that the jump is not taken for a tunnel.
     * @param {MatterObject} body
     */
    teleported(body) {
      this._guarded(() => this._jumped.add(body));
    }

    /** @returns {{changes: Frame["changes"]} & Record<"contacts" | "ignored" | "rays" | "notes", string[]>} */
    static _emptyFrame() {
      return { changes: new Map(), contacts: [], ignored: [], rays: [], notes: [] };
    }

    /**
     * Whatever goes wrong in `work` ends the recording, and not the game.
     * @template Result
     * @param {() => Result} work
     */
    _guarded(work) {
      try {
        if (this._recording) return work();
      } catch (error) {
        this._fail(messageOf(error));
      }
      return undefined;
    }

    /** @param {string} message */
    _fail(message) {
      this.error = message;
      this._recording = false;
    }

    /** @param {Frame} frame */
    _keep(frame) {
      this._kept.push(frame);
      if (this._kept.length <= this._limit) return;
      const [{ changes: shapes }, next] = this._kept;
      for (const id of next.removed) shapes.delete(id);
      for (const [id, texts] of next.changes) {
        const merged = Object.assign(shapes.get(id) || {}, texts);
        delete merged.teleport;
        shapes.set(id, merged);
      }
      this._kept.splice(0, 2, { number: next.number, removed: [], changes: shapes, answers: next.answers });
    }
  }

  // ---- Matter.js ----

  const allMatterCategories = 0xffffffff;
  // Vertices that stray further than this from the recorded outline were scaled or replaced.
  const largestDrift = 1e-6;

  /**
   * The first part of a compound body is only its hull.
   * @param {MatterObject} body
   * @returns {MatterObject[]}
   */
  const partsOf = (body) => (body.parts.length > 1 ? body.parts.slice(1) : body.parts);

  /** @param {MatterObject} body */
  const rests = (body) => body.isStatic || body.isSleeping;

  class MatterWorld {
    /** @param {Capture} capture */
    constructor(capture) {
      this.capture = capture;
      /** @type {Map<MatterObject, {id: string, points: number[][]}>} */
      this.parts = new Map();
      /** @type {Set<string>} */
      this.ids = new Set();
    }

    /**
     * The id is the part's label. A default label, or one that is in use, gets Matter's number after it.
     * @param {MatterObject} part
     */
    known(part) {
      let state = this.parts.get(part);
      if (!state) {
        const defaultLabel = /^(?:(Rectangle|Circle|Polygon|Trapezoid) )?Body$/.exec(part.label);
        let id = defaultLabel ? `${(defaultLabel[1] || "body").toLowerCase()}-${part.id}` : String(part.label);
        while (this.ids.has(id)) id += `-${part.id}`;
        state = { id, points: [] };
        this.parts.set(part, state);
        this.ids.add(id);
      }
      return state;
    }

    /**
     * @param {MatterObject} matter
     * @param {MatterObject[]} bodies
     * @param {MatterObject[]} collisions
     */
    record(matter, bodies, collisions) {
      const present = new Set(bodies.flatMap(partsOf));
      for (const [part, { id }] of this.parts) {
        if (present.has(part)) continue;
        this.parts.delete(part);
        this.ids.delete(id);
      }
      for (const body of [...bodies].sort((a, b) => a.id - b.id)) this.recordBody(body);
      // Matter's normal points from its second body to its first.
      for (const { bodyA, bodyB, normal, depth } of collisions) {
        this.capture.contact(this.known(bodyB).id, this.known(bodyA).id, normal, depth);
      }
      this.recordSleepingPairs(matter, bodies.filter(rests));
    }

    /** @param {MatterObject} body */
    recordBody(body) {
      const { category, mask, group } = body.collisionFilter;
      const jumped = this.capture._jumped.delete(body);
      const cos = Math.cos(body.angle), sin = Math.sin(body.angle);
      const parts = partsOf(body);
      for (const part of parts) {
        const state = this.known(part);
        // A new part may have the id that another had on the frame before.
        const teleport = jumped || state.points.length === 0;
        // Matter.js keeps only placed vertices, and collides with them even for a circle.
        /** @type {number[][]} */
        const points = part.vertices.map((/** @type {MatterObject} */ vertex) => {
          const x = vertex.x - body.position.x, y = vertex.y - body.position.y;
          return [x * cos + y * sin, y * cos - x * sin];
        });
        const keepsOutline = points.length === state.points.length &&
          points.every(([x, y], i) => Math.hypot(x - state.points[i][0], y - state.points[i][1]) <= largestDrift);
        if (!keepsOutline) state.points = points;
        this.capture.shape({
          id: state.id, points: state.points, position: body.position, angle: body.angle, teleport,
          body: parts.length > 1 ? body.id : undefined, static: body.isStatic, sensor: part.isSensor,
          category, mask: mask >>> 0 === allMatterCategories ? undefined : mask, group,
        });
      }
    }

    /**
     * Matter.js does not test a sleeping body against a static or a sleeping one.
     * @param {MatterObject} matter
     * @param {MatterObject[]} resting
     */
    recordSleepingPairs(matter, resting) {
      for (const sleeper of resting.filter((body) => !body.isStatic)) {
        for (const other of resting) {
          if (!other.isStatic && other.id <= sleeper.id) continue;
          if (!matter.Bounds.overlaps(sleeper.bounds, other.bounds)) continue;
          for (const a of partsOf(sleeper)) {
            for (const b of partsOf(other)) this.capture.ignore(this.known(a).id, this.known(b).id);
          }
        }
      }
    }
  }

  return Capture;
})();

if (typeof module === "object") module.exports = MoonbeamCapture;
