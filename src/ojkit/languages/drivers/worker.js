// Usage: worker.js FILE stdin|function --ojkit-serve. process/unix/warm.rs has the protocol.
//
// Runs FILE again and again in one Node, each time in a new context. That has JavaScript's own
// globals, and the few parts of Node that read stdin and print. Any other part could change this
// worker or outlast the case. Touching one ends the worker, and the case then gets a fresh Node.
"use strict";
const fs = require("fs");
const readline = require("readline");
const { Writable } = require("stream");
const vm = require("vm");
const driver = require("./driver.js");
const [path, style] = process.argv.slice(2);

/** @type {string[]} */
const OWN_GLOBALS = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
const NODE_GLOBALS = [...Object.getOwnPropertyNames(globalThis), "__dirname", "__filename"].filter(
  (name) => !OWN_GLOBALS.includes(name),
);
/** With this, a context's globals are as fast as a fresh Node's. It came with Node 20.18 and 22.8. */
const DONT_CONTEXTIFY = vm.constants && vm.constants.DONT_CONTEXTIFY;
/** In an older Node, each use of a global asks the context's object, unless a variable hides it. */
const FASTER_GLOBALS = new vm.Script(
  "let { Array, BigInt, Map, Math, Number, Object, Set, String, isNaN, parseFloat, parseInt } = this;",
);

/** @returns {never} */
function giveUp() {
  process.exit(1);
}

/**
 * A stand-in for an object of Node's, with only these of its members.
 * @param {Record<string, unknown>} members
 */
function only(members) {
  return new Proxy(members, {
    get: (_, name) => (name in members ? Reflect.get(members, name) : giveUp()),
    set: giveUp,
    has: giveUp,
    ownKeys: giveUp,
    defineProperty: giveUp,
  });
}

/** One run of the file. */
class Case {
  /** @param {string} inputPath */
  constructor(inputPath) {
    this.inputPath = inputPath;
    this.inputFile = fs.openSync(inputPath, "r");
    /** @type {import("fs").ReadStream | undefined} */
    this.stdin = undefined;
    /** @type {number | undefined} Its exit status, once it has ended. */
    this.status = undefined;
    this.stdout = this.untilTheEnd(process.stdout);
    this.stderr = this.untilTheEnd(process.stderr);
    this.console = new console.Console({ stdout: this.stdout, stderr: this.stderr });
  }

  /**
   * A stream that passes on what is written before the case ends.
   * @param {NodeJS.WriteStream} stream
   */
  untilTheEnd(stream) {
    return new Writable({
      write: (bytes, _, done) => {
        if (this.status === undefined) stream.write(bytes);
        done();
      },
    });
  }

  /** @param {number} status */
  end(status) {
    if (this.status === undefined) this.status = status;
    if (this.stdin) this.stdin.pause();
  }

  /** @param {unknown} error */
  crash(error) {
    this.console.error(error);
    this.end(1);
  }

  /** Its `process`. The code after an `exit` may still run, but nothing of that is printed. */
  process(/** @type {string[]} */ words) {
    const stdin = () => (this.stdin = this.stdin || fs.createReadStream("", { fd: this.inputFile, autoClose: false }));
    return only({
      argv: [process.execPath, path, ...words],
      env: { ...process.env },
      platform: process.platform,
      stdout: this.stdout,
      stderr: this.stderr,
      get stdin() {
        return stdin();
      },
      exit: (/** @type {unknown} */ status) => {
        if (status) giveUp();
        this.end(0);
        throw new Error("process.exit()");
      },
    });
  }

  /** Its `require`, which has `module` as its main module. */
  require(/** @type {object} */ module) {
    /** @type {(file: unknown, options?: BufferEncoding) => unknown} */
    const readFileSync = (file, options) =>
      fs.readFileSync(file === 0 ? this.inputFile : file === "/dev/stdin" ? this.inputPath : giveUp(), options);
    const modules = only({ fs: only({ readFileSync }), readline: only({ createInterface: readline.createInterface }) });
    const own = (/** @type {string} */ name) => modules[name.replace(/^node:/, "")];
    return Object.assign(own, { main: module });
  }

  /** @param {string[]} words */
  start(words) {
    if (style === "function") {
      const context = newContext({ console: this.console });
      driver.call(this.inputFile, words[0], () => driver.load(giveUp, context), context);
      return;
    }
    const context = newContext({ console: this.console, process: this.process(words) });
    const module = vm.runInContext("({ exports: {} })", context);
    compileOrGiveUp(context).call(module.exports, this.require(module), module, module.exports);
  }
}

/**
 * A fresh Node may take as an ES module what does not compile here.
 * @param {import("vm").Context} context
 */
function compileOrGiveUp(context) {
  try {
    return driver.compile(driver.source, context);
  } catch {
    return giveUp();
  }
}

/**
 * Makes the context for one case.
 * @param {Record<string, unknown>} given Its globals beside JavaScript's own.
 */
function newContext(given) {
  const context = vm.createContext(DONT_CONTEXTIFY);
  const define = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    Object.defineProperty(context, name, { value, writable: true, configurable: true });
  for (const name of NODE_GLOBALS) {
    // An implicit global of the solution's may have such a name.
    Object.defineProperty(context, name, { get: giveUp, set: (value) => define(name, value), configurable: true });
  }
  for (const [name, value] of Object.entries(given)) define(name, value);
  if (!DONT_CONTEXTIFY) FASTER_GLOBALS.runInContext(context);
  return context;
}

/**
 * Reads so many bytes from the harness, and exits if it has hung up.
 * @param {number} length
 */
function receive(length) {
  const bytes = Buffer.alloc(length);
  for (let filled = 0, more; filled < length; filled += more) {
    more = fs.readSync(0, bytes, filled, length - filled, null);
    if (more === 0) process.exit(0);
  }
  return bytes;
}

/**
 * Writes numbers to the harness, in 8 bytes each.
 * @param {number[]} numbers
 */
function send(...numbers) {
  fs.writeSync(0, new BigUint64Array(numbers.map(BigInt)));
}

/** @type {Case | undefined} */
let current;

/** Ends the case that has run, and starts the next. Node calls this when it has nothing left to do. */
function nextCase() {
  if (current) {
    current.end(0);
    fs.closeSync(current.inputFile);
    send(Number(current.status) << 8, 0, 0);
  }
  const [inputPath, , , ...words] = receive(Number(receive(8).readBigUInt64LE())).toString().split("\0");
  send(0);
  const started = (current = new Case(inputPath));
  setImmediate(() => started.start(words));
}

process.on("beforeExit", nextCase);
process.on("uncaughtException", (error) => (current ? current.crash(error) : giveUp()));
send(0);
