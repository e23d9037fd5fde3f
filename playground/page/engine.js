// The library, in workers. The page's own thread only draws.

async function compileLibrary() {
  const packed = new Blob([fromBase64(byId("module").textContent)]);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const library = await compileLibrary();
const workerAddress = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));

class Cancelled extends Error {}

// One worker, which answers its requests in order.
class Engine {
  #worker = null;
  #waiting = [];

  ask(request, file, onProgress) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ request, file });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, onProgress }));
  }

  // Ends the worker, whatever it is doing. The next request starts another.
  stop(reason = new Cancelled()) {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #start() {
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }) => {
      if (data.progress) this.#waiting[0].onProgress(data.progress);
      else if ("error" in data) this.#waiting.shift().reject(new Error(data.error));
      else this.#waiting.shift().resolve(data.result);
    };
    worker.onerror = () => this.stop(new Error(say("crashed")));
    worker.postMessage({ module: library });
    return worker;
  }
}

// Wraps a slow job so that calls made while it runs become one more run after it.
function coalesced(job) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      isRunning = false;
    }
  };
}
