// A folder of Python's file system that lasts between visits.
//
// Its files lie in memory, and only the blocks that have changed are stored, so a tap costs the same on a large log.
// Pyodide's own IDBFS would write the whole log for each tap.
// Files are kept, but not empty folders, links or times.

/** @import { Block } from "./block_store.js" */
import { BlockStore } from "./block_store.js";

const BLOCK = 32 * 1024;

/** @typedef {{mode: number, usedBytes: number, contents: any}} FileNode A file or folder of Emscripten's. */

/** @type {WeakMap<FileNode, Set<number>>} The blocks of each stored file that have changed since. */
const changed = new WeakMap();
const watched = new WeakSet();

/** An empty file has one empty block. @param {number} size */
const blockCount = (size) => Math.max(1, Math.ceil(size / BLOCK));

/** @param {FileNode} node @param {number} start @param {number} end */
function noteChange(node, start, end) {
  const places = changed.get(node);
  // Whatever lies between a file's end and a later write becomes zeros.
  const first = Math.floor(Math.min(start, node.usedBytes) / BLOCK);
  if (places) for (let place = first; place < blockCount(end); place++) places.add(place);
}

/** Has Emscripten tell of the three ways in which a file's bytes change. @param {any} files */
function watchChanges(files) {
  if (watched.has(files)) return;
  watched.add(files);
  const { stream: streams, node: nodes } = files.filesystems.MEMFS.ops_table.file;
  const [{ write, msync }, { setattr }] = [streams, nodes];
  streams.write = (/** @type {any[]} */ ...given) => {
    const [{ node }, , , length, position] = given;
    noteChange(node, position, position + length);
    return write(...given);
  };
  streams.msync = (/** @type {any[]} */ ...given) => {
    const [{ node }, , position, length] = given;
    noteChange(node, position, position + length);
    return msync(...given);
  };
  nodes.setattr = (/** @type {FileNode} */ node, /** @type {{size?: number}} */ attributes) => {
    const { size = node.usedBytes } = attributes;
    if (size !== node.usedBytes) noteChange(node, size, Math.max(size, node.usedBytes));
    return setattr(node, attributes);
  };
}

/** Joins blocks, which are in order, into files. @param {Block[]} blocks */
export function filesIn(blocks) {
  const sizes = new Map(blocks.map(({ path, place, content }) => [path, place * BLOCK + content.length]));
  const files = new Map([...sizes].map(([path, size]) => [path, new Uint8Array(size)]));
  for (const { path, place, content } of blocks) files.get(path)?.set(content, place * BLOCK);
  return files;
}

export class StoredFolder {
  #store;
  /** Until they are mounted. */
  #read;
  /** @type {any} Emscripten's file system. */
  #files = null;
  #folder = "";
  /** @type {Map<string, {node: FileNode, size: number}>} Each file as it is stored. */
  #stored = new Map();

  /** @param {BlockStore} store @param {Map<string, Uint8Array>} read */
  constructor(store, read) {
    this.#store = store;
    this.#read = read;
  }

  /** @param {string} name The database's. */
  static async open(name) {
    const store = new BlockStore(name);
    return new StoredFolder(store, filesIn(await store.read()));
  }

  /** @param {any} files Emscripten's file system. @param {string} folder */
  mount(files, folder) {
    this.#files = files;
    this.#folder = folder;
    files.mkdirTree(folder);
    for (const [path, content] of this.#read) {
      files.mkdirTree(`${folder}/${path}`.replace(/\/[^/]*$/, ""));
      files.writeFile(`${folder}/${path}`, content, { canOwn: true });
    }
    this.#read.clear();
    watchChanges(files);
    this.#stored = this.#present();
    for (const { node } of this.#stored.values()) changed.set(node, new Set());
  }

  /** Every file but SQLite's shared index, which it makes again. @returns {Map<string, {node: FileNode, size: number}>} */
  #present(prefix = "", folder = this.#files.lookupPath(this.#folder).node, found = new Map()) {
    for (const [name, node] of Object.entries(folder.contents)) {
      if (this.#files.isDir(node.mode)) this.#present(`${prefix}${name}/`, node, found);
      else if (this.#files.isFile(node.mode) && !name.endsWith("-shm")) {
        found.set(prefix + name, { node, size: node.usedBytes });
      }
    }
    return found;
  }

  /** A file's blocks that differ from those stored under its path. @param {string} path @param {FileNode} node */
  #changedIn(path, node) {
    const count = blockCount(node.usedBytes);
    const places = (this.#stored.get(path)?.node === node && changed.get(node)) || Array(count).keys();
    return [...places]
      .filter((place) => place < count)
      .map((place) => {
        const end = Math.min((place + 1) * BLOCK, node.usedBytes);
        return { path, place, content: new Uint8Array(node.contents.slice(place * BLOCK, end).buffer) };
      });
  }

  /** @param {number} bytes */
  hasRoom(bytes) {
    return this.#store.hasRoom(bytes);
  }

  /** Stores all that has changed, or nothing. Calls must not overlap. After a failure, the next tries it all again. */
  async store() {
    const present = this.#present();
    const blocks = [...present].flatMap(([path, { node }]) => this.#changedIn(path, node));
    const shortened = new Map();
    for (const [path, { size }] of this.#stored) {
      const file = present.get(path);
      const count = file ? blockCount(file.size) : 0;
      if (count < blockCount(size)) shortened.set(path, count);
    }
    if (!blocks.length && !shortened.size) return;
    // What is written while the store works belongs to the next call.
    const before = [...present.values()].map(({ node }) => ({ node, places: changed.get(node) ?? [] }));
    for (const { node } of before) changed.set(node, new Set());
    try {
      await this.#store.write(blocks, shortened);
      this.#stored = present;
    } catch (error) {
      for (const { node, places } of before) for (const place of places) changed.get(node)?.add(place);
      throw error;
    }
  }
}
