/** Modal dialogs. The browser keeps the focus inside one, and gives it back afterwards. */

import { withCode } from "../../match/index.js";
import { button, type Child, codeInput, el, fill, form, newId } from "../dom.ts";
import { describe } from "./notices.ts";

export function openDialog(title: string, className: string, ...content: Child[]): HTMLDialogElement {
  const heading = el("h2", { id: newId() }, title);
  const close = button({ class: "quiet dismiss", "aria-label": "Close" }, () => dialog.close(), "×");
  const dialog: HTMLDialogElement = el(
    "dialog",
    { class: className, "aria-labelledby": heading.id },
    heading,
    ...content,
    close,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export interface TextQuestion {
  title: string;
  intro?: Child[];
  label: string;
  value?: string;
  /** The button's words. */
  action: string;
  /** If it throws, the dialog stays open and says why. */
  submit(text: string): unknown;
}

export function askForText(question: TextQuestion): void {
  const input = codeInput({ required: true, value: question.value });
  const refusal = el("p", { class: "refused", role: "alert" });
  const submit = async () => {
    try {
      await question.submit(input.value.trim());
      dialog.close();
    } catch (error) {
      fill(refusal, ...withCode(describe(error)));
    }
  };
  const fields = form("ask", submit, el("label", {}, question.label, input), el("button", "primary", question.action));
  const dialog = openDialog(question.title, "", ...(question.intro ?? []), fields, refusal);
  input.focus();
  input.select();
}

export function chooseFrom(title: string, choices: { content: Child[]; run(): void }[]): void {
  const item = ({ content, run }: (typeof choices)[number]) =>
    el(
      "li",
      {},
      button("row", () => (dialog.close(), run()), ...content),
    );
  const dialog: HTMLDialogElement = openDialog(title, "", el("ul", "choices", ...choices.map(item)));
}
