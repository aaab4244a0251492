// scripts/lib/engine.mjs makes these modules from the two WebAssembly builds.

declare module '#engine/*' {
  /** The worker's source. */
  export const script: string;
  /** The WebAssembly, gzipped and in base64. */
  export const wasm: string;
}

/** Emscripten's loader for the build that the worker is bundled with. */
declare module '#emscripten' {
  export default function createEngine(settings: object): Promise<unknown>;
}

declare const INFOGAIN_VERSION: string;
