// One instance of a WebAssembly module of ours: what it imports, and texts on their way in and out.

const PAGES_A_MEBIBYTE = 16;
const FIRST_MEBIBYTES = 8; // As site/CMakeLists.txt links it.
const NOT_SUPPORTED = 52; // WASI's error number.

const { Exception } = /** @type {any} */ (WebAssembly); // TypeScript does not know it.

export class Wasm {
  /** @type {Record<string, (...values: number[]) => number>} */
  #exports = {};
  #memory;

  /** Called whenever the module reads the clock, as every search does many times a second. */
  onClock = () => {};

  /** @param {number} mebibytes The memory can never grow beyond this. */
  constructor(mebibytes) {
    this.#memory = new WebAssembly.Memory({
      initial: FIRST_MEBIBYTES * PAGES_A_MEBIBYTE,
      maximum: mebibytes * PAGES_A_MEBIBYTE,
    });
  }

  /** @param {WebAssembly.Module} module */
  async load(module) {
    /** @type {Record<string, (...values: any[]) => number>} */
    const system = {
      clock_time_get: (_clock, _precision, result) => {
        const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
        new DataView(this.#memory.buffer).setBigUint64(result, nanoseconds, true);
        this.onClock();
        return 0;
      },
      environ_sizes_get: (count, bytes) => {
        for (const result of [count, bytes]) new DataView(this.#memory.buffer).setUint32(result, 0);
        return 0;
      },
      environ_get: () => 0,
      proc_exit: () => {
        throw new Error("the module has aborted");
      },
    };
    const { exports } = await WebAssembly.instantiate(module, {
      env: {
        memory: this.#memory,
        emscripten_notify_memory_growth() {},
        // Every C++ `throw` comes by here.
        __throw_exception_with_stack_trace: (/** @type {number} */ thrown) => {
          throw new Exception(this.#exports.__cpp_exception, [thrown]);
        },
      },
      // The C library also asks for files and streams, of which there are none.
      wasi_snapshot_preview1: new Proxy(system, {
        get: (known, name) => known[String(name)] ?? (() => NOT_SUPPORTED),
      }),
    });
    this.#exports = /** @type {any} */ (exports);
    this.#exports._initialize();
    return this;
  }

  /**
   * @param {string} name Of a function that returns a text, null or nothing.
   * @param {(string | number)[]} values
   * @returns {string | null}
   */
  call(name, ...values) {
    const numbers = values.map((value) => (typeof value === "string" ? this.#put(value) : value));
    const result = this.#exports[name](...numbers);
    for (const [index, value] of values.entries()) {
      if (typeof value === "string") this.#exports.free(numbers[index]);
    }
    if (!result) return null;
    const bytes = new Uint8Array(this.#memory.buffer, result);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @param {string} text */
  #put(text) {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const address = this.#exports.malloc(bytes.length);
    if (!address) throw new RangeError("the module's memory is full");
    new Uint8Array(this.#memory.buffer).set(bytes, address);
    return address;
  }
}
