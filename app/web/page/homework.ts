// What a student enters: the number of her variant, and her answer.

import { button, byId, isNew, make, rich, ui } from "./dom";
import type { Html, LessonBar, Send } from "./protocol";

function numberForm(unit: string, commit: (text: string) => void): HTMLElement {
  const field = make("input", { id: "guess", type: "text", autocomplete: "off", size: 8 });
  const submit = () => commit(field.value);
  // A sandboxed frame may not submit forms.
  field.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    submit();
  };
  const label = make("label", {}, ui("Your answer"), " ", field, ` ${unit}`);
  return make("span", { id: "number" }, label, button(ui("Commit and play"), submit, { id: "commit" }));
}

export function homework(send: Send): (bar: LessonBar) => void {
  const variant = make("input", { id: "variant", type: "text", inputmode: "numeric", size: 3 });
  variant.onchange = () => send({ do: "take", entries: { variant: variant.value } });
  const label = make("label", {}, ui("Your variant"), " ", variant);
  const answer = make("span", { id: "commitment", "aria-live": "polite" });
  const row = byId("homework");
  row.append(label, answer);
  const commit = (text: string) => {
    send({ do: "commit", text });
    byId("forward").focus();
  };
  const choiceButton = (choice: Html, index: number) => {
    const element = button("", () => commit(String(index + 1)), { id: `choice-${index + 1}` });
    element.append(rich(choice));
    return element;
  };

  return (bar) => {
    label.hidden = bar.variant === null;
    if (isNew(variant, bar.variant)) variant.value = bar.variant ? String(bar.variant) : "";
    if (isNew(answer, [bar.count, bar.choices, bar.unit, bar.verdict])) {
      answer.replaceChildren(...bar.choices.map(choiceButton));
      if (bar.unit !== null) answer.append(numberForm(bar.unit, commit));
      if (bar.verdict) answer.append(rich(bar.verdict, { id: "verdict" }));
    }
    const given = byId("given");
    if (isNew(given, bar.given))
      given.replaceChildren(make("b", {}, ui("Given")), ...bar.given.map((line) => make("div", {}, rich(line))));
    given.hidden = bar.given.length === 0;
    document.body.classList.toggle("uncommitted", !given.hidden);
    byId("transport").inert = !given.hidden;
    row.hidden = label.hidden && !answer.hasChildNodes();
  };
}
