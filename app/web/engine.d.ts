// The types of what the page's scripts get from C++.

/** The functions of player.cpp, and those of Emscripten that CMakeLists.txt exports. A C++ bool comes as 0 or 1. */
interface Engine {
  allocateUTF8(text: string): Address;
  UTF8ToString(text: Address): string;
  _free(address: Address): void;

  _add_level(text: Address, title: Address, id: Address, game: Address, likeness: Address, earlierGame: Address): void;
  _add_picture(name: Address, width: number, height: number): void;
  _start_game(name: Address, isTouched: boolean, canFillScreen: boolean): void;
  _resize_game(width: number, height: number, scale: number): void;
  _advance_game(seconds: number): 0 | 1;
  _pause_game(): void;
  _shows_title(): 0 | 1;
  _game_depth(): number;
  _go_back(): void;
  /** The mouse is finger −1. */
  _move_pointer(finger: number, x: number, y: number, shift: boolean): void;
  _press_pointer(finger: number, x: number, y: number, shift: boolean): void;
  _release_pointer(finger: number): void;
  _cancel_pointer(finger: number): void;
  _press_key(name: Address, shift: boolean): 0 | 1;
  /** 0 without a question. */
  _longest_answer(): number;
  _question_title(): Address;
  _question_text(): Address;
  _answer_question(text: Address, isGiven: boolean): void;
  _game_title(): Address;
  _draw_game(): void;
  _solution_hash(level: number, ticks: number): Address;
}

declare function createGame(): Promise<Engine>;

/** What core/publish/export.cpp puts into the page. */
interface ExportedPack {
  name: string;
  /** A source is a data URL, or empty for a picture that could not be read. */
  pictures: { name: string; source: string }[];
  levels: { text: string; title: string; id: string; game: string; likeness: string; earlierGame: string }[];
}

interface Window {
  /** The state hash after a level's stored solution, to compare with `moonbeam simulate`. */
  solutionHash(level: number, ticks: number): string;
}
