// What the page says unasked: messages, questions and the progress of long work.
import { byId, capitalised, element, input, onClick } from "./dom.js";

const QUIET_MS = 600; // shorter work shows no progress

const bar = byId("progress-bar", HTMLProgressElement);
const dialog = byId("question", HTMLDialogElement);
let showing = 0;

export function tell(message: string): void {
  element("message").hidden = !message;
  element("message-words").textContent = capitalised(message).replace(/[^.?!]$/u, "$&.");
}

export function ask(question: string, yes: string, takesText = false): Promise<boolean> {
  showWork();
  input("answer").hidden = !takesText;
  element("question-words").textContent = question;
  element("question-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue === "yes");
    };
  });
}

export async function askForText(question: string, yes: string): Promise<string | null> {
  return (await ask(question, yes, true)) ? input("answer").value : null;
}

/** Without words, the work has ended. */
export function showWork(words?: string): void {
  clearTimeout(showing);
  bar.removeAttribute("value");
  element("progress").hidden = true;
  if (!words) return;
  element("progress-words").textContent = `${words}…`;
  const wait = document.body.dataset.maps === "0" ? 0 : QUIET_MS;
  showing = window.setTimeout(() => (element("progress").hidden = false), wait);
}

export function showProgress(step: string, shareDone: number): void {
  bar.value = shareDone;
  bar.title = capitalised(step);
}

onClick("question-no", () => {
  dialog.close();
});
onClick("message-close", () => {
  tell("");
});
