// Finding and starting other programs, never through a shell or from the workspace's folder.
import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

const WINDOWS = process.platform === "win32";
const PROBE_MS = 30_000;

export function executable(name: string): string {
  return WINDOWS ? `${name}.exe` : name;
}

export function inEnvironment(environment: string, name: string): string {
  return path.join(environment, WINDOWS ? "Scripts" : "bin", executable(name));
}

export function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, executable(name))).find((file) => isProgram(file) && mayStart(file));
}

function mayStart(file: string): boolean {
  return vscode.workspace.isTrusted || !vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file));
}

/** Rejects with the program's own error output in the message. */
export async function run(program: string, args: string[], signal?: AbortSignal): Promise<string> {
  const options = { cwd: homedir(), signal: signal ?? AbortSignal.timeout(PROBE_MS), maxBuffer: 1 << 24 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

export async function pythonAccepts(python: string, code: string): Promise<boolean> {
  // An empty entry of the module path stands for the current folder.
  const guarded = `import sys; sys.path[:] = filter(None, sys.path); ${code}`;
  return run(python, ["-c", guarded]).then(
    () => true,
    () => false,
  );
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
