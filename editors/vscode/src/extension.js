// Starts `rhaid lsp` for Rhai files, and starts it again when the settings change.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { findProgram } from "./find.js";

/** @type {LanguageClient | undefined} */
let client;
/** Restarts wait for each other, so that two servers never run. */
let restarted = Promise.resolve();

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  const outputChannel = vscode.window.createOutputChannel("rhaid", { log: true });
  const restart = () => {
    restarted = restarted.then(stop).then(() => start(outputChannel)).catch((error) => outputChannel.error(error));
  };
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("rhaid.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("rhaid") && restart()),
  );
  restart();
}

export function deactivate() {
  return restarted.then(stop);
}

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

/** @param {vscode.LogOutputChannel} outputChannel */
async function start(outputChannel) {
  const settings = vscode.workspace.getConfiguration("rhaid");
  if (!settings.get("enable")) return;
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  const setting = settings.get("path", "");
  const command = findProgram(setting, folders.map((folder) => folder.uri.fsPath));
  if (!command) {
    void offerToLocate(setting ? "The setting rhaid.path names no program." : "The rhaid program was not found.");
  } else if (!(await hasServer(command))) {
    void offerToLocate("The rhaid program that was found has no language server, so it needs updating.");
  } else {
    const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "rhai" }));
    client = new LanguageClient("rhaid", "rhaid", { command, args: ["lsp"] }, { documentSelector, outputChannel, middleware });
    await client.start();
  }
}

/** @param {string} command */
function hasServer(command) {
  return promisify(execFile)(command, ["lsp", "--help"], { timeout: 30_000 }).then(() => true, () => false);
}

/** @param {string} problem */
async function offerToLocate(problem) {
  const message = `${problem} Completion and verdicts need it.`;
  if (!(await vscode.window.showWarningMessage(message, "Locate rhaid"))) return;
  const [chosen] = (await vscode.window.showOpenDialog({ title: "Choose the rhaid program" })) ?? [];
  if (chosen) await vscode.workspace.getConfiguration("rhaid").update("path", chosen.fsPath, true);
}

/** @type {import("vscode-languageclient/node").Middleware} */
const middleware = {
  // A completion that leaves the cursor between brackets goes on to show what belongs there.
  async provideCompletionItem(document, position, context, token, next) {
    const found = await next(document, position, context, token);
    for (const item of Array.isArray(found) ? found : (found?.items ?? [])) {
      if (item.insertText instanceof vscode.SnippetString && item.insertText.value.endsWith("($0)")) {
        item.command = { title: "Show the parameters", command: "editor.action.triggerParameterHints" };
      }
    }
    return found;
  },
};
