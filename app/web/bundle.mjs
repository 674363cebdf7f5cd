// Puts the built player, the page's script and all that they need into one file, with blanks for a lesson:
// node bundle.mjs BUILT_FOLDER EMSCRIPTEN_FOLDER OUT

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { po } from "gettext-parser";
import subsetFont from "subset-font";

const [built, emscripten, out] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const page = join(root, "app/web/page");
const text = (...path) => readFileSync(join(...path), "utf8");

function bundle(entry, options) {
  const { outputFiles } = buildSync({
    entryPoints: [join(page, entry)],
    bundle: true,
    minify: true,
    charset: "utf8",
    target: ["chrome104", "firefox113", "safari16.4"],
    outdir: "out",
    write: false,
    ...options,
  });
  return outputFiles.map((file) => file.text);
}

// Only the messages that the page can ask for, which leaves out the window's words and the gallery's answers.
function catalogues(canAskFor) {
  const folder = join(root, "resources/translations");
  const entries = readdirSync(folder).map((name) => {
    const messages = Object.values(po.parse(text(folder, name)).translations[""]);
    const needed = messages.filter(({ msgid }) => msgid && canAskFor(msgid));
    return [name.match(/_(.+)\.po/)[1], Object.fromEntries(needed.map(({ msgid, msgstr }) => [msgid, msgstr[0]]))];
  });
  return JSON.stringify(Object.fromEntries(entries)).replaceAll("<", "\\u003c");
}

// With the characters that figures have the measures of.
async function font(name) {
  const lines = text(root, "resources/fonts/advances.txt").trim().split("\n");
  const characters = String.fromCodePoint(...lines.map((line) => Number.parseInt(line, 10)));
  const whole = readFileSync(join(root, "resources/fonts", name));
  return (await subsetFont(whole, characters, { targetFormat: "woff2", noHinting: true })).toString("base64");
}

function notices() {
  const debian = (name) => `/usr/share/doc/${name}/copyright`;
  const files = {
    "DejaVu fonts": join(root, "resources/packaging/dejavu.txt"),
    uPlot: join(root, "node_modules/uplot/LICENSE"),
    "toml++": debian("libtomlplusplus-dev"),
    fast_float: debian("libfast-float-dev"),
    "JSON for Modern C++": debian("nlohmann-json3-dev"),
    "{fmt}": debian("libfmt-dev"),
    Eigen: debian("libeigen3-dev"),
    Emscripten: join(emscripten, "LICENSE"),
    mimalloc: join(emscripten, "system/lib/mimalloc/LICENSE"),
    musl: join(emscripten, "system/lib/libc/musl/COPYRIGHT"),
    "libc++": join(emscripten, "system/lib/libcxx/LICENSE.TXT"),
  };
  const terms = Object.entries(files).map(([name, path]) => `== ${name} ==\n\n${text(path)}`);
  const all = [text(root, "resources/packaging/page.txt"), ...terms].join("\n\n");
  return all.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

const engine = readFileSync(join(built, "spinlab_player.wasm"));
const [worker] = bundle("worker.ts", { alias: { "spinlab:player": join(built, "spinlab_player.cjs") } });
const [script, style] = bundle("main.ts", {
  define: { WORKER_SOURCE: JSON.stringify(worker) },
  loader: { ".glsl": "text" },
});
const parts = {
  style,
  script,
  engine: gzipSync(engine, { level: 9 }).toString("base64"),
  normal: await font("DejaVuSerif.ttf"),
  italic: await font("DejaVuSerif-Italic.ttf"),
  catalogues: catalogues((message) => engine.includes(message) || script.includes(message)),
  notices: notices(),
};
mkdirSync(dirname(out), { recursive: true });
writeFileSync(
  out,
  text(page, "index.html").replace(/@bundle:(\w+)@/g, (_, name) => parts[name]),
);
