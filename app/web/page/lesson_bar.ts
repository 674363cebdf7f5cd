import { button, byId, isNew, make, rich, setText, ui } from "./dom";
import { homework } from "./homework";
import type { LessonBar, Send } from "./protocol";

export function lessonBar(send: Send): (bar: LessonBar) => void {
  const back = button("‹", () => send({ do: "back" }), { id: "back", "aria-label": ui("Back") });
  const forward = button("", () => send({ do: "forward" }), { id: "forward" });
  const count = make("span", { id: "count" });
  const buttons = byId("steps");
  buttons.append(back, count, forward);
  const reset = button(ui("Go back to them"), () => send({ do: "reset" }));
  // These are the keys of a presenter's clicker.
  addEventListener("keydown", (event) => {
    const target = { PageDown: forward, PageUp: back }[event.key];
    if (!target || buttons.hidden || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    target.click();
  });

  const showHomework = homework(send);

  return (bar) => {
    showHomework(bar);
    const text = byId("words");
    if (isNew(text, [bar.question, bar.text, bar.caution])) {
      text.replaceChildren(rich(bar.question, { id: "question" }), rich(bar.text, { id: "answer" }));
      if (bar.caution) text.append(" ", make("i", {}, bar.caution, " ", reset));
    }
    byId("lesson").classList.toggle("asks", bar.question !== "");
    buttons.hidden = bar.question === "";
    back.hidden = bar.count === "";
    setText(count, bar.count);
    setText(forward, bar.forward);
    // A disabled button would drop the focus.
    back.setAttribute("aria-disabled", String(!bar.canGoBack));
    forward.setAttribute("aria-disabled", String(!bar.canGoForward));
  };
}
