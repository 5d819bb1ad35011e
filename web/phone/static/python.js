// Starts Pyodide with Kifuda's code. Libraries that a start can spare are fetched meanwhile, or later.

import { beside } from "./edition.js";
import { dropSnapshot, keptSnapshot } from "./snapshots.js";

/** A file is not on the device yet, and could not be fetched. */
export class NotDownloaded extends Error {}

const LIBRARY = "/lib/kifuda";
const fetchFile = fetch.bind(self);

/** @param {string} name @param {string} type */
async function decompressed(name, type = "application/octet-stream") {
  const answer = await fetchFile(beside(`${name}.gzip`)).catch(() => null);
  if (!answer?.ok || !answer.body) throw new NotDownloaded(name);
  return new Response(answer.body.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
}

const bytesOf = async (/** @type {string} */ name) => new Uint8Array(await (await decompressed(name)).arrayBuffer());

/** Pyodide fetches its two large files itself, and knows nothing of their compression. */
function decompressRuntime() {
  /** @type {Record<string, string>} */
  const types = { "pyodide.asm.wasm": "application/wasm", "stdlib.zip": "application/zip" };
  self.fetch = (address, options) => {
    const name = String(address).split("/").at(-1) ?? "";
    return name in types ? decompressed(name, types[name]) : fetchFile(address, options);
  };
}

/**
 * Puts in place the files that every start needs, before Python runs.
 * A snapshot does not hold compiled modules. Linked this early, each lies at the same addresses in every start.
 * @param {any} files Emscripten's file system. @param {Record<string, number>} sizes By path, in the order of `core`.
 * @param {Uint8Array} core
 */
async function placeCore(files, sizes, core) {
  let start = 0;
  for (const folder of new Set(Object.keys(sizes).map((path) => `${LIBRARY}/${path}`.replace(/\/[^/]*$/, "")))) {
    files.mkdirTree(folder);
  }
  for (const [path, size] of Object.entries(sizes)) {
    const content = core.subarray(start, start + size);
    start += size;
    if (path.endsWith(".so")) await files.preloadFile(LIBRARY, path, content, true, true);
    else files.writeFile(`${LIBRARY}/${path}`, content, { canOwn: true });
  }
}

/** @param {Promise<Uint8Array<ArrayBuffer> | undefined> | null} snapshot Null makes a runtime of which a snapshot can be taken. */
async function startRuntime(snapshot) {
  decompressRuntime();
  const core = bytesOf("core");
  const [{ loadPyodide }, { default: createModule }, { packs, sizes, lock }, memory] = await Promise.all([
    import(beside("pyodide.mjs")),
    import(beside("pyodide.asm.mjs")),
    fetchFile(beside("python.json")).then((answer) => answer.json()),
    snapshot,
  ]);
  const pyodide = await loadPyodide({
    stdLibURL: beside("stdlib.zip"),
    lockFileContents: lock,
    env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (/** @type {any} */ files) => placeCore(files, sizes, await core),
    // Pyodide marks these two as private, so run the phone's tests before changing its pinned version.
    _makeSnapshot: !snapshot,
    _loadSnapshot: memory,
    async createPyodideModule(/** @type {object} */ settings) {
      const module = await createModule(settings);
      if (memory) module.growMemory(memory.length); // Pyodide makes no room for a snapshot that has grown.
      return module;
    },
  });
  // Pyodide would hold on to the snapshot, which is as large as its whole memory.
  if (memory) structuredClone(null, { transfer: [memory.buffer] });
  return { pyodide, packs };
}

/** Python's memory with the application loaded and no log open, from which later starts go on. */
export async function newSnapshot() {
  const { pyodide } = await startRuntime(null);
  const { wasmTable: functions } = pyodide._module;
  const linked = functions.length;
  pyodide.pyimport("web.phone.host").warm_up();
  for (let place = linked; place < functions.length; place++) {
    if (functions.get(place)) throw new Error("A function was linked late, so a later start would lack it.");
  }
  return pyodide.makeMemorySnapshot();
}

/** @param {string} name A module that needs only the core. */
export async function startPython(name) {
  const { pyodide, packs } = await startRuntime(keptSnapshot()).catch(async (error) => {
    if (!(await dropSnapshot().catch(() => false))) throw error;
    return startRuntime(keptSnapshot());
  });
  // Until the finder is installed, a library that would merely like numpy goes without it.
  const module = pyodide.pyimport(name);

  /** @type {Map<string, Uint8Array>} */
  const arrived = new Map();
  const fetchPack = async (/** @type {string} */ pack) => arrived.set(pack, await bytesOf(`${pack}.zip`));
  const take = (/** @type {string} */ pack) => {
    const content = arrived.get(pack);
    arrived.delete(pack);
    return content && pyodide.toPy(content);
  };
  pyodide.pyimport("web.phone.packs").PackFinder(LIBRARY, pyodide.toPy(packs), take).install();

  /** Runs Python, and runs it again whenever it stops for a library that had to be fetched. */
  async function withPacks(/** @type {() => any} */ work) {
    for (;;) {
      try {
        return work();
      } catch (/** @type {any} */ error) {
        if (error.type !== "NotFetched") throw error;
        await fetchPack(pyodide.pyimport("sys").last_value.pack);
      }
    }
  }
  return { pyodide, module, withPacks, fetchPack };
}
