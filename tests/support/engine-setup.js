import { shutdown } from 'infogain';

// The package picks its build as it would in a page: by whether there is shared memory.
if (ENGINE_BUILD === 'serial') globalThis.SharedArrayBuffer = undefined;

afterAll(shutdown);
