// scripts/lib/engine.mjs makes these modules from the two WebAssembly builds.

declare module '#engine/*' {
  /** The worker's source. Only the first module of a build has it. */
  export const script: string;
  /** Half of the WebAssembly, which is packed by xz and in base64. */
  export const wasm: string;
}

/** Emscripten's loader for the build that the worker is bundled with. */
declare module '#emscripten' {
  export default function createEngine(settings: object): Promise<unknown>;
}

declare const INFOGAIN_VERSION: string;
