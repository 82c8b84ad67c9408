// Usage: driver.js FILE [RESULT_FILE]. Without RESULT_FILE it only checks the syntax.
"use strict";
const fs = require("fs");
const [path, resultPath] = process.argv.slice(2);

// Compiled apart from this file, so the solution is not strict and may have implicit globals.
const source = fs.readFileSync(path, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");
const compile = (text) =>
  require("vm").compileFunction(text, ["require", "module", "exports"], { filename: path });

function argument(line) {
  const [rows, columns, ...values] = line.split(" ").map(Number);
  if (columns === undefined) return rows;
  return Array.from({ length: rows }, (_, row) => values.slice(row * columns, (row + 1) * columns));
}

if (resultPath === undefined) {
  try {
    compile(source);
  } catch (error) {
    console.error(error.stack.split("\n    at ")[0]);
    process.exitCode = 1;
  }
} else {
  const args = fs.readFileSync(0, "utf8").trim().split("\n").map(argument);
  const own = { exports: {} };
  const load = compile(`${source}\n;return solution`);
  const solution = load(require("module").createRequire(path), own, own.exports);
  const result = solution(...args);
  const isNumber = typeof result === "number" || typeof result === "bigint";
  fs.writeFileSync(resultPath, `${isNumber ? result : JSON.stringify(result)}\n`);
}
