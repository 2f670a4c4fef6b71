// The types of what the editor's scripts get from C++ and from the browser.

/** The part of Emscripten's file system that the scripts use. */
interface FileSystemInMemory {
  readdir(folder: string): string[];
  stat(path: string): { mode: number; ino: number; size: number; mtime: Date };
  isDir(mode: number): boolean;
  mkdirTree(folder: string): void;
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
  unlink(path: string): void;
  ErrnoError: new () => Error;
}

/** The functions of calls.cpp and core/system/browser, and Emscripten's own. A C++ bool comes as 0 or 1. */
interface Engine {
  FS: FileSystemInMemory;
  HEAPU8: Uint8Array;
  _malloc(size: number): Address;
  _free(address: Address): void;
  allocateUTF8(text: string): Address;

  _start_editor(fragment: Address): 0 | 1;
  _step_editor(width: number, height: number, scale: number, isHidden: boolean): 0 | 1;
  _redraw_editor(): void;
  _store_everything(): 0 | 1;
  _move_pointer(x: number, y: number): void;
  _lose_pointer(): void;
  _change_button(button: number, down: boolean, ctrl: boolean, shift: boolean, alt: boolean): void;
  _scroll_by(x: number, y: number): void;
  _change_key(name: Address, down: boolean, repeat: boolean, ctrl: boolean, shift: boolean, alt: boolean): 0 | 1;
  _type_character(character: number): void;
  _take_files(doorstep: Address, werePicked: boolean): void;
  _take_storage_answer(): void;
  _note_changed_files(): void;
  _take_clipboard(text: Address, wasAskedFor: boolean): void;
  _miss_clipboard(): void;
  _take_link(fragment: Address): void;
  _report_trouble(title: Address, text: Address): void;

  _take_job_progress(job: number, share: number): void;
  _take_job_result(job: number, bytes: Address, size: number): void;
  _end_job(job: number, failure: Address, size: number): void;
  _run_job(run: Address, inputs: Address, size: number): void;
}

declare function createEngine(options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}): Promise<Engine>;

/** What the page sends to a worker. */
interface JobOrder {
  program: WebAssembly.Module;
  run: Address;
  inputs: Uint8Array;
}

type JobNews =
  | { kind: "progress"; share: number }
  | { kind: "result"; bytes: Uint8Array }
  | { kind: "end"; failure: string };

/** A file that the user has handed over, with its path within the folder that it came in. */
interface BroughtFile {
  path: string;
  file: File;
}

declare class DecompressionStream extends TransformStream {
  constructor(format: "gzip");
}
