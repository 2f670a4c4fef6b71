// The types that both pages get from C++.

/** A place in the engine's memory. */
type Address = number;

/** `PictureFill` of core/draw/display_list.hpp. The frame is the x and y of its origin, `across` and `down`. */
interface PictureFill {
  number: number;
  repeats: boolean;
  frame: Float64Array;
}

/** What only some commands of a display list have. */
interface Details {
  text: string;
  anchor: number;
  shaded: boolean;
  sideways: boolean;
  picture: PictureFill | null;
  /** The number of each point with which a hole begins. */
  holeStarts: Uint32Array;
}
