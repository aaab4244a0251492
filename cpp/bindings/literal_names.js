/* global addToLibrary, emval_symbols, readLatin1String, _emscripten_stack_get_end */

// An Emscripten library. Embind decodes the name of a property on each use, a byte at a time, which
// with shared memory is a quarter of a small call. A literal lies below the stack and cannot change,
// so it is decoded once.
addToLibrary({
  $getStringOrSymbol__deps: ['$emval_symbols', '$readLatin1String', 'emscripten_stack_get_end'],
  $getStringOrSymbol: (address) => {
    if (address in emval_symbols) return emval_symbols[address];
    const name = readLatin1String(address);
    if (address < _emscripten_stack_get_end()) emval_symbols[address] = name;
    return name;
  },
});
