// node run.mjs MODULE.wasm SCRIPTS.json: prints the transcript that the module makes of the scripts.
import { readFileSync } from "node:fs";

const [wasm, scripts] = process.argv.slice(2).map((path) => readFileSync(path));
const { exports } = (await WebAssembly.instantiate(wasm)).instance;
for (const byte of scripts) exports.push_byte(byte);
process.stdout.write(Uint8Array.from({ length: exports.play_scripts() }, () => exports.pop_byte()));
