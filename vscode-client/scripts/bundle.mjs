// Gathers what the .vsix carries besides the extension: the server's wheel, the examples and the licence.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";

const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
rmSync("bundled", { recursive: true, force: true });
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "bundled", ".."], {
  stdio: "inherit",
});
cpSync("../examples", "bundled/examples", { recursive: true, filter: (path) => !path.includes("__pycache__") });
cpSync("../LICENSE", "LICENSE");
