// Builds the explorer into demo/dist, with all its set-up: a static site, and infogain.html.
await import('./build.mjs');
// Imported only now, for it needs the dependencies.
const { buildExplorer } = await import('../demo/build.mjs');
await buildExplorer();
