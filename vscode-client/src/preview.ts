// Shows a change of meaning as a diff, and applies it only to the text that it was computed from.
import * as path from "node:path";
import * as vscode from "vscode";
import { asRange, columnOf, exists } from "./editors";
import type { Proposal } from "./protocol";

const SCHEME = "prefrag-preview";

interface Pending {
  proposal: Proposal;
  target: vscode.Uri;
  /** Undefined if the file is yet to be made. */
  before: string | undefined;
  after: string;
  shown: vscode.Uri;
}

export class Preview implements vscode.TextDocumentContentProvider {
  private pending: Pending | undefined;
  private count = 0;

  constructor(subscriptions: vscode.Disposable[]) {
    subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.some((tab) => shownIn(tab)?.query === this.pending?.shown.query)) {
          this.setPending(undefined);
        }
      }),
    );
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return uri.query === this.pending?.shown.query ? this.pending.after : "";
  }

  async show(proposal: Proposal): Promise<void> {
    await this.discard();
    const target = vscode.Uri.parse(proposal.uri);
    const document = await documentAt(target);
    if (
      proposal.version === null ? (document?.getText() ?? "") !== proposal.base : document?.version !== proposal.version
    ) {
      refuse();
      return;
    }
    const shown = vscode.Uri.from({
      scheme: SCHEME,
      path: `/${path.posix.basename(target.path)}`,
      query: `${++this.count}`,
    });
    const pending = { proposal, target, before: document?.getText(), after: edited(document, proposal), shown };
    this.setPending(pending);
    const left = document ? target : shown.with({ query: "empty" });
    await vscode.commands.executeCommand("vscode.diff", left, shown, `Preview: ${proposal.title}`, {
      viewColumn: columnOf(target),
    });
    void this.ask(pending);
  }

  async accept(): Promise<void> {
    const pending = this.pending;
    if (!pending) {
      return;
    }
    const { target, proposal } = pending;
    this.setPending(undefined);
    if ((await documentAt(target))?.getText() !== pending.before) {
      refuse();
      await this.discard();
      return;
    }
    const edit = new vscode.WorkspaceEdit();
    if (pending.before === undefined) {
      edit.createFile(target, { contents: Buffer.from(pending.after) });
    } else {
      edit.set(
        target,
        proposal.edits.map(({ range, newText }) => vscode.TextEdit.replace(asRange(range), newText)),
      );
    }
    if (await vscode.workspace.applyEdit(edit)) {
      await vscode.window.showTextDocument(target, { viewColumn: columnOf(target), preview: false });
      await this.discard();
    } else {
      void vscode.window.showErrorMessage("The change could not be applied. The diff stays open, to copy from.");
    }
  }

  async discard(): Promise<void> {
    this.setPending(undefined);
    await vscode.window.tabGroups.close(vscode.window.tabGroups.all.flatMap((group) => group.tabs.filter(shownIn)));
  }

  private async ask(pending: Pending): Promise<void> {
    const choice = await vscode.window.showInformationMessage(
      "This changes what the program means. Apply it?",
      "Apply",
      "Discard",
    );
    if (choice && this.pending === pending) {
      await vscode.commands.executeCommand(choice === "Apply" ? "prefrag.accept" : "prefrag.discard");
    }
  }

  private setPending(pending: Pending | undefined): void {
    this.pending = pending;
    void vscode.commands.executeCommand("setContext", "prefrag.isPreviewing", pending !== undefined);
  }
}

function shownIn(tab: vscode.Tab): vscode.Uri | undefined {
  return tab.input instanceof vscode.TabInputTextDiff && tab.input.modified.scheme === SCHEME
    ? tab.input.modified
    : undefined;
}

async function documentAt(uri: vscode.Uri): Promise<vscode.TextDocument | undefined> {
  const open = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  return open ?? ((await exists(uri)) ? vscode.workspace.openTextDocument(uri) : undefined);
}

/** The server sends edits in the order of the file. */
function edited(document: vscode.TextDocument | undefined, { edits }: Proposal): string {
  let text = document?.getText() ?? "";
  for (const edit of [...edits].reverse()) {
    const range = asRange(edit.range);
    text =
      text.slice(0, document?.offsetAt(range.start)) +
      edit.newText +
      text.slice(document?.offsetAt(range.end) ?? text.length);
  }
  return text;
}

function refuse(): void {
  void vscode.window.showWarningMessage(
    "The program has changed since this fix was worked out, so nothing was applied.",
  );
}
