// A form with one line of text.

// The Enter that picks a word in an input method must do nothing else. Safari ends the composition
// before that key's event, which then shows only by its code.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

export function ignoreComposingEnter(input) {
  input.addEventListener("keydown", (event) => event.key === "Enter" && isComposing(event) && event.preventDefault());
}

// `send` gets the trimmed text. The box is emptied only if it gives true, so no draft is lost.
export function onTextEntered(form, send) {
  const input = form.querySelector("input[type=text], input:not([type]), textarea");
  ignoreComposingEnter(input);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = input.value;
    const finish = (isSent) => {
      if (isSent && input.value === typed) input.value = "";
    };
    const outcome = typed.trim() && send(typed.trim());
    if (outcome instanceof Promise) outcome.then(finish);
    else finish(outcome);
  });
}
