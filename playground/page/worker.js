// Runs the library off the page's thread. src/exports.rs is the other side.

let library;

function post(start, length) {
  const bytes = new Uint8Array(library.memory.buffer, start >>> 0, length);
  postMessage(JSON.parse(new TextDecoder().decode(bytes)));
}

function answer({ request, file = new Uint8Array() }) {
  const json = new TextEncoder().encode(JSON.stringify(request));
  // WebAssembly gives an address as a signed number.
  const start = library.reserve(json.length + file.length) >>> 0;
  const memory = new Uint8Array(library.memory.buffer);
  memory.set(json, start);
  memory.set(file, start + json.length);
  library.answer(json.length);
}

// plotters links wasm-bindgen's imports for a feature that aula does not use, so they only have to exist.
function importsOf(module) {
  const imports = {};
  for (const wanted of WebAssembly.Module.imports(module)) {
    imports[wanted.module] ??= {};
    imports[wanted.module][wanted.name] = () => {
      throw new Error(`${wanted.name} is not provided`);
    };
  }
  return { ...imports, page: { post } };
}

onmessage = ({ data }) => {
  if (data.module) library = new WebAssembly.Instance(data.module, importsOf(data.module)).exports;
  else answer(data);
};
