// Installs the wheel that the extension carries into an environment of its own.
import { mkdir, readdir, rm } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { selectedInterpreter } from "./interpreter";
import { causeOf, inEnvironment, onPath, pythonAccepts, run } from "./programs";

const PYTHON_NAMES = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
const PREFIX = "server-";

export function ownEnvironment(context: vscode.ExtensionContext): string {
  const { version } = context.extension.packageJSON as { version: string };
  return path.join(context.globalStorageUri.fsPath, PREFIX + version);
}

export async function installServer(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): Promise<boolean> {
  const shown = {
    location: vscode.ProgressLocation.Notification,
    title: "Installing the PrefRAG server",
    cancellable: true,
  };
  return vscode.window.withProgress(shown, async (progress, token) => {
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort());
    try {
      await install(context, log, stop.signal, (message) => progress.report({ message }));
      return true;
    } catch (error) {
      log.error(causeOf(error));
      if (!stop.signal.aborted) {
        void complain(error, log);
      }
      return false;
    }
  });
}

async function install(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
  signal: AbortSignal,
  report: (step: string) => void,
): Promise<void> {
  const bundled = context.asAbsolutePath("bundled");
  const wheel = (await readdir(bundled)).find((name) => name.endsWith(".whl"));
  if (!wheel) {
    throw new Error("This build of the extension carries no wheel.");
  }
  const [python, environment] = [await recentPython(), ownEnvironment(context)];
  await mkdir(path.dirname(environment), { recursive: true });
  log.info(`Installing ${wheel} into ${environment} with ${python}`);
  try {
    report("making an environment");
    await run(python, ["-I", "-m", "venv", "--clear", environment], signal);
    report("fetching Z3 and the other libraries");
    const pip = ["-I", "-m", "pip", "install", "--disable-pip-version-check", "--no-input", path.join(bundled, wheel)];
    log.info(await run(inEnvironment(environment, "python"), pip, signal));
  } catch (error) {
    await rm(environment, { recursive: true, force: true }); // half an environment must not be found later
    throw error;
  }
  await removeOlderEnvironments(environment);
}

async function recentPython(): Promise<string> {
  for (const python of [await selectedInterpreter(), ...PYTHON_NAMES.map(onPath)]) {
    if (python && (await pythonAccepts(python, "import venv, ensurepip; assert sys.version_info >= (3, 11)"))) {
      return python;
    }
  }
  throw new Error("No Python 3.11 or later with venv and pip was found. Install one, and try again.");
}

async function removeOlderEnvironments(current: string): Promise<void> {
  const folder = path.dirname(current);
  const older = (await readdir(folder)).filter((name) => name.startsWith(PREFIX) && name !== path.basename(current));
  await Promise.allSettled(older.map((name) => rm(path.join(folder, name), { recursive: true, force: true })));
}

async function complain(error: unknown, log: vscode.LogOutputChannel): Promise<void> {
  const cause = causeOf(error).trim().split("\n").at(-1) ?? "";
  if (await vscode.window.showErrorMessage(`The server was not installed. ${cause}`, "Show Log")) {
    log.show();
  }
}
